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
#include "formula/evaluator.h"
#include "formula/optimize.h"
#include "render/develop_plan.h"
#include "render/final_chain.h"

namespace fw::render {
namespace {

using formula::Op;
using formula::Program;

Program without_depth(Program program) {
  program.code.push_back({Op::Constant});
  program.outputs[kZ] = static_cast<formula::ValueId>(program.code.size() - 1);
  return formula::prune(program);
}

void add_transforms(const flame::Flame& flame, Scene& scene) {
  const flame::VariationLookup lookup(flame.formulas);
  std::map<std::string, std::size_t> shape_numbers;
  std::vector<Program> programs;
  for (const flame::Transform& transform : flame.transforms) {
    const TransformProgram program(transform, lookup);
    const auto [shape, is_new] = shape_numbers.try_emplace(program.structure(), programs.size());
    if (is_new) programs.push_back(program.build());
    scene.transforms.push_back({shape->second, program.numbers()});
  }

  const std::optional<FinalChain> chain = final_chain(flame, lookup);
  if (chain) {
    scene.transforms.push_back({programs.size(), chain->numbers});
    programs.push_back(chain->program);
  }

  // Depth costs nothing unless it can change what is plotted.
  scene.carries_depth = std::ranges::any_of(
      programs, [](const Program& program) { return without_depth(program).reads_input(kZ); });
  std::vector<Program> setups;
  for (const Program& program : programs) {
    auto [setup, body] = formula::hoist(scene.carries_depth ? program : without_depth(program));
    const formula::Instruction& hidden = body.code[body.outputs[kHidden]];
    scene.can_hide = scene.can_hide || hidden.op != Op::Constant || hidden.number != 0;
    setups.push_back(std::move(setup));
    scene.shapes.push_back(std::move(body));
  }
  for (Scene::Transform& transform : scene.transforms) {
    transform.uniforms = formula::evaluate(setups[transform.shape], {}, transform.uniforms);
  }
  if (chain) {
    scene.final_transform = std::move(scene.transforms.back());
    scene.transforms.pop_back();
    scene.final_chance = static_cast<float>(chain->chance);
  }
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
  std::ranges::transform(flame.palette, scene.palette.begin(), [](const flame::Color& color) {
    const auto byte = [](double channel) {
      return static_cast<u32>(std::lround(std::clamp(channel, 0.0, 255.0)));
    };
    return byte(color.red) | byte(color.green) << 8 | byte(color.blue) << 16 | byte(color.alpha) << 24;
  });
  scene.palette_first = static_cast<float>(flame.palette_first);
  scene.palette_span = static_cast<float>(flame.palette_span);
  scene.blend_palette = flame.blend_palette;

  // flam3's curve: half the opacity gives a tenth of the weight.
  std::vector<double> weights(flame.transforms.size());
  std::ranges::transform(flame.transforms, weights.begin(), [](const flame::Transform& transform) {
    return std::pow(std::min(transform.opacity, 1e3), std::log2(10.0));
  });
  const double heaviest = std::max(*std::ranges::max_element(weights), 1e-30);
  scene.weighted =
      std::ranges::any_of(weights, [&](double weight) { return weight != 0 && weight != heaviest; });
  const double full = scene.weighted ? kFullWeight : 1;
  for (std::size_t index = 0; index < weights.size(); ++index) {
    scene.transforms[index].plot_weight = static_cast<float>(weights[index] / heaviest * full);
  }
  scene.hits_per_unit = heaviest / full / 255;
}

void add_camera(const flame::Flame& flame, int spare_gutter, Scene& scene) {
  const flame::Camera& camera = flame.camera;
  const int supersample = flame.supersample;
  const int gutter = std::max(gutter_for(flame.look, supersample), spare_gutter * supersample);
  const int width = camera.width * supersample + 2 * gutter;
  const int height = camera.height * supersample + 2 * gutter;
  // The GPU bins cells by the low bits of their index. This stride scatters straight lines over the bins.
  const int stride = width + (45 - width % 32) % 32;
  scene.grid = {width, height, stride, gutter, supersample, camera.width, camera.height};
  if (scene.grid.cells() > kMostCells) {
    throw std::runtime_error(fmt::format(
        "{}x{} at supersample {} needs {} million cells, and the limit is {} million", camera.width,
        camera.height, supersample, scene.grid.cells() / 1'000'000, kMostCells / 1'000'000));
  }
  scene.cells_per_unit = camera.pixels_per_unit * std::exp2(camera.zoom) * supersample;
  const double angle = camera.rotation_degrees * std::numbers::pi / 180;
  const double along = std::cos(angle) * scene.cells_per_unit;
  const double across = std::sin(angle) * scene.cells_per_unit;
  scene.precise = needs_double_precision(flame);
  const auto [x, y] = scene.precise ? flame::Vec2() : camera.center;
  scene.projection = {static_cast<float>(along),
                      static_cast<float>(-across),
                      static_cast<float>(width / 2.0 - along * x + across * y),
                      static_cast<float>(across),
                      static_cast<float>(along),
                      static_cast<float>(height / 2.0 - across * x - along * y),
                      camera.center.x,
                      camera.center.y};
}

}  // namespace

Scene make_scene(const flame::Flame& flame, int spare_gutter) {
  validate(flame);
  Scene scene;
  add_chances(flame, scene);
  add_transforms(flame, scene);
  add_colors(flame, scene);
  add_camera(flame, spare_gutter, scene);
  return scene;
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
