#include "render/scene.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <numeric>
#include <stdexcept>

#include "flame/validate.h"
#include "formula/builder.h"
#include "render/develop_plan.h"
#include "render/final_chain.h"

namespace fw::render {
namespace {

void add_transforms(const flame::Flame& flame, Blueprints& blueprints, Scene& scene) {
  Blueprints::Match match = blueprints.match(flame);
  scene.blueprint = match.blueprint;
  for (std::size_t index = 0; index < match.uniforms.size(); ++index) {
    Scene::Transform transform{match.blueprint->shape_of_transform[index], std::move(match.uniforms[index])};
    if (index == flame.transforms.size()) {
      scene.final_transform = std::move(transform);
    } else {
      // flam3's curve: half the opacity gives a tenth of the weight.
      transform.visibility = std::pow(std::min(flame.transforms[index].opacity, 1e3), std::log2(10.0));
      scene.transforms.push_back(std::move(transform));
    }
  }
  scene.final_chance = static_cast<float>(match.final_chance);
}

// Scaled to sum to 1, or all zero.
std::vector<double> normalized(std::vector<double> weights) {
  const double largest = *std::ranges::max_element(weights);
  if (largest == 0) return weights;
  for (double& weight : weights) weight /= largest;
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= total;
  return weights;
}

void append_alias_row(std::vector<double> chances, std::vector<u32>& rows) {
  const std::size_t start = rows.size();
  const auto likeliest = static_cast<u32>(std::ranges::max_element(chances) - chances.begin());
  std::vector<u32> light;
  std::vector<u32> heavy;
  for (u32 choice = 0; choice < chances.size(); ++choice) {
    rows.push_back(chances[choice] > 0 ? choice : likeliest);
    chances[choice] *= static_cast<double>(chances.size());
    (chances[choice] < 1 ? light : heavy).push_back(choice);
  }
  while (!light.empty() && !heavy.empty()) {
    const u32 column = light.back();
    const u32 donor = heavy.back();
    light.pop_back();
    rows[start + column] = (static_cast<u32>(std::ldexp(chances[column], 32)) & ~kAliasMask) | donor;
    chances[donor] -= 1 - chances[column];
    if (chances[donor] < 1) {
      heavy.pop_back();
      light.push_back(donor);
    }
  }
}

void add_chances(const flame::Flame& flame, Scene& scene) {
  static_assert(flame::kMostTransforms <= kAliasMask + 1);
  std::vector<double> chances(flame.transforms.size());
  std::ranges::transform(flame.transforms, chances.begin(), &flame::Transform::weight);
  if (chances.empty()) throw std::runtime_error("there is nothing to draw: the flame has no transforms");
  chances = normalized(chances);
  const auto all_zero = [](const std::vector<double>& row) { return *std::ranges::max_element(row) == 0; };
  if (all_zero(chances)) throw std::runtime_error("there is nothing to draw: every transform's weight is 0");
  std::partial_sum(chances.begin(), chances.end(), std::back_inserter(scene.cumulative_chances));
  const double total = scene.cumulative_chances.back();
  for (double& chance : scene.cumulative_chances) chance /= total;

  if (std::ranges::all_of(flame.transforms,
                          [](const flame::Transform& transform) { return transform.xaos.empty(); }))
    return;
  for (const flame::Transform& transform : flame.transforms) {
    std::vector<double> row = chances;
    for (std::size_t to = 0; to < std::min(row.size(), transform.xaos.size()); ++to)
      row[to] *= transform.xaos[to];
    // From a dead end, points go on by the plain weights.
    append_alias_row(all_zero(row) ? chances : normalized(row), scene.xaos_rows);
  }
  append_alias_row(chances, scene.xaos_rows);
}

void add_colors(const flame::Flame& flame, Scene& scene) {
  const bool paints = scene.blueprint->paints;
  const double gain = flame.layering.brightness / scene.color_scale;
  std::ranges::transform(paints ? palette_for_painting(flame.palette, flame.paint_gain) : flame.palette,
                         scene.palette.begin(), [&](const flame::Color& color) {
                           const auto byte = [](double channel) {
                             return static_cast<u32>(std::lround(std::clamp(channel, 0.0, 255.0)));
                           };
                           return byte(gain * color.red) | byte(gain * color.green) << 8 |
                                  byte(gain * color.blue) << 16 | byte(color.alpha) << 24;
                         });
  if (paints) return;  // the final chain has chosen the entry
  scene.palette_first = static_cast<float>(flame.palette_first);
  scene.palette_span = static_cast<float>(flame.palette_span);
  scene.blend_palette = flame.blend_palette;
}

void add_camera(const flame::Flame& flame, int top, Scene& scene) {
  const flame::Camera& camera = flame.camera;
  const Grid& grid = scene.grid;
  const double scale = cells_per_unit(camera, grid.supersample);
  const double middle_row = grid.gutter + (camera.height / 2.0 - top) * grid.supersample;
  scene.density_scale = scale * scale;
  const double angle = camera.rotation_degrees * std::numbers::pi / 180;
  const double along = std::cos(angle) * scale;
  const double across = std::sin(angle) * scale;
  scene.precise = needs_double_precision(flame);
  const auto [x, y] = scene.precise ? flame::Vec2() : camera.center;
  scene.projection = {static_cast<float>(along),
                      static_cast<float>(-across),
                      static_cast<float>(grid.width / 2.0 - along * x + across * y),
                      static_cast<float>(across),
                      static_cast<float>(along),
                      static_cast<float>(middle_row - across * x - along * y),
                      camera.center.x,
                      camera.center.y};
}

}  // namespace

Grid grid_for(const flame::Flame& flame, const Strip& strip) {
  const int supersample = flame.supersample;
  const int rows = strip.rows > 0 ? strip.rows : flame.camera.height;
  const int gutter = std::max(gutter_for(flame.look, supersample), strip.gutter);
  const int width = flame.camera.width * supersample + 2 * gutter;
  // The GPU bins cells by the low bits of their index. This stride scatters straight lines over the bins.
  const int stride = width + (45 - width % 32) % 32;
  return {width, rows * supersample + 2 * gutter, stride, gutter, supersample, flame.camera.width, rows};
}

void require_few_enough_cells(const Grid& grid) {
  if (grid.cells() <= kMostCells) return;
  throw std::runtime_error(fmt::format(
      "{}x{} at supersample {} needs {} million cells at once, and the limit is {} million", grid.image_width,
      grid.image_height, grid.supersample, grid.cells() / 1'000'000, kMostCells / 1'000'000));
}

Scene make_scene(const flame::Flame& flame, const Units& units, Blueprints& blueprints) {
  validate(flame);
  Scene scene;
  scene.grid = units.grid;
  scene.color_scale = units.color_scale;
  add_chances(flame, scene);
  add_transforms(flame, blueprints, scene);
  add_colors(flame, scene);
  add_camera(flame, units.top, scene);
  return scene;
}

Scene make_scene(const flame::Flame& flame) {
  validate(flame);
  Blueprints blueprints;
  Scene scene = make_scene(flame, {grid_for(flame, {})}, blueprints);
  weigh_together(std::array{&scene});
  return scene;
}

void weigh_together(std::span<Scene* const> scenes) {
  std::vector<Scene::Transform*> transforms;
  double heaviest = 1e-30;
  for (Scene* scene : scenes) {
    for (Scene::Transform& transform : scene->transforms) {
      transforms.push_back(&transform);
      heaviest = std::max(heaviest, transform.visibility);
    }
  }
  const bool weighted = std::ranges::any_of(transforms, [&](const Scene::Transform* transform) {
    return transform->visibility != 0 && transform->visibility != heaviest;
  });
  const double full = weighted ? kFullWeight : 1;
  for (Scene::Transform* transform : transforms)
    transform->plot_weight = static_cast<float>(transform->visibility / heaviest * full);
  for (Scene* scene : scenes) {
    scene->weighted = weighted;
    scene->hits_per_unit = heaviest / full / 255;
  }
}

double cells_per_unit(const flame::Camera& camera, int supersample) {
  return camera.pixels_per_unit * std::exp2(camera.zoom) * supersample;
}

bool needs_double_precision(const flame::Flame& flame) {
  // Points pass through values near 1 wherever they land, and a step of the quick sine errs by about this.
  constexpr double kSingleError = 0x1p-21;
  const flame::Camera& camera = flame.camera;
  const double size = std::max({1.0, std::abs(camera.center.x), std::abs(camera.center.y)});
  return kSingleError * size * camera.pixels_per_unit * std::exp2(camera.zoom) > 0.25;
}

double iterations_for(const flame::Flame& flame) {
  return std::ceil(flame.quality * flame.camera.width * flame.camera.height *
                   std::exp2(2 * flame.camera.zoom));
}

}  // namespace fw::render
