#include "render/picture.h"

#include <cmath>
#include <numeric>

#include "jit/device.h"

namespace fw::render {

Picture Picture::blank(int width, int height, bool is_deep) {
  const std::size_t pixels = static_cast<std::size_t>(width) * height;
  return {width,   height,  std::vector<std::uint32_t>(is_deep ? 0 : pixels),
          nullptr, is_deep, std::vector<Light>(is_deep ? pixels : 0)};
}

Picture Picture::on_host() const {
  if (!device_pixels) return *this;
  Picture copy = blank(width, height, is_deep);
  jit::Device::use();
  jit::Stream stream;
  stream.download(is_deep ? std::as_writable_bytes(std::span(copy.host_levels))
                          : std::as_writable_bytes(std::span(copy.host_pixels)),
                  device_pixels->as<void>());
  stream.wait();
  return copy;
}

double difference(const Picture& a, const Picture& b, int block) {
  const std::size_t columns = a.width / block;
  const std::size_t rows = a.height / block;
  std::vector<double> sums(3 * columns * rows);
  for (std::size_t y = 0; y < rows * block; ++y) {
    for (std::size_t x = 0; x < columns * block; ++x) {
      for (std::size_t channel = 0; channel < 3; ++channel) {
        const auto level = [&](const Picture& picture) -> double {
          const std::size_t pixel = y * a.width + x;
          return (picture.is_deep ? to_bytes(picture.host_levels.at(pixel))
                                  : picture.host_pixels.at(pixel)) >>
                     8 * channel &
                 0xff;
        };
        sums[3 * (y / block * columns + x / block) + channel] += (level(a) - level(b)) / (block * block);
      }
    }
  }
  return std::sqrt(std::inner_product(sums.begin(), sums.end(), sums.begin(), 0.0) /
                   static_cast<double>(sums.size()));
}

}  // namespace fw::render
