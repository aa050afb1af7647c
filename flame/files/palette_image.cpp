#include "flame/files/palette_image.h"

#include <stb_image.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <stdexcept>
#include <string>

namespace fw::flame {
namespace {

constexpr std::size_t kMainColors = 8;
constexpr std::size_t kSamples = 4096;
constexpr double kMostPixels = 200e6;

double apart(const Color& a, const Color& b) {
  return std::hypot(a.red - b.red, a.green - b.green, a.blue - b.blue);
}

std::vector<Color> sample_pixels(std::string_view bytes) {
  const auto* const data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto size = static_cast<int>(bytes.size());
  int width = 0;
  int height = 0;
  if (stbi_info_from_memory(data, size, &width, &height, nullptr) != 0 &&
      1.0 * width * height > kMostPixels) {
    throw std::runtime_error("the picture has more than 200 million pixels");
  }
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(data, size, &width, &height, nullptr, 4), &stbi_image_free);
  if (!pixels) throw std::runtime_error(std::string("the picture cannot be read: ") + stbi_failure_reason());
  std::vector<Color> samples;
  for (std::size_t sample = 0; sample < kSamples; ++sample) {
    // Steps of the golden ratio never line up with the rows.
    const stbi_uc* const pixel =
        pixels.get() + 4 * static_cast<std::size_t>(std::fmod(0.6180339887 * static_cast<double>(sample), 1) *
                                                    width * height);
    if (pixel[3] >= 128) samples.push_back({1.0 * pixel[0], 1.0 * pixel[1], 1.0 * pixel[2]});
  }
  if (samples.empty()) throw std::runtime_error("the picture is clear all over");
  return samples;
}

// k-means, from the samples that are furthest from each other.
std::vector<Color> main_colors(const std::vector<Color>& samples) {
  std::vector<Color> centres = {samples.front()};
  const auto nearest = [&](const Color& sample) {
    return std::ranges::min_element(centres, {}, [&](const Color& centre) { return apart(centre, sample); });
  };
  while (centres.size() < kMainColors) {
    const Color loneliest =
        std::ranges::max(samples, {}, [&](const Color& sample) { return apart(*nearest(sample), sample); });
    if (apart(*nearest(loneliest), loneliest) == 0) break;
    centres.push_back(loneliest);
  }
  for (int round = 0; round < 10; ++round) {
    std::vector<Color> sums(centres.size(), {0, 0, 0, 0});
    for (const Color& sample : samples) {
      Color& sum = sums[nearest(sample) - centres.begin()];
      sum = {sum.red + sample.red, sum.green + sample.green, sum.blue + sample.blue, sum.alpha + 1};
    }
    std::erase_if(sums, [](const Color& sum) { return sum.alpha == 0; });
    centres.clear();
    for (const Color& sum : sums)
      centres.push_back({std::round(sum.red / sum.alpha), std::round(sum.green / sum.alpha),
                         std::round(sum.blue / sum.alpha)});
  }
  return centres;
}

// There are few enough to try every order.
std::vector<Color> shortest_loop(std::vector<Color> colors) {
  const auto darker = [](const Color& a, const Color& b) {
    return std::tie(a.green, a.red, a.blue) < std::tie(b.green, b.red, b.blue);
  };
  const auto length = [](const std::vector<Color>& loop) {
    double sum = 0;
    for (std::size_t index = 0; index < loop.size(); ++index)
      sum += apart(loop[index], loop[(index + 1) % loop.size()]);
    return sum;
  };
  std::ranges::sort(colors, darker);
  std::vector<Color> best = colors;
  while (std::next_permutation(colors.begin() + 1, colors.end(), darker)) {
    if (length(colors) < length(best)) best = colors;
  }
  return best;
}

}  // namespace

Palette palette_from_image(std::string_view bytes) {
  return palette_through(shortest_loop(main_colors(sample_pixels(bytes))));
}

}  // namespace fw::flame
