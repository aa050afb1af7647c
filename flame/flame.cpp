#include "flame/flame.h"

#include <cmath>
#include <numbers>

namespace fw::flame {

std::vector<const Transform*> all_transforms(const Flame& flame) {
  std::vector<const Transform*> transforms;
  transforms.reserve(flame.transforms.size() + 1);
  for (const Transform& transform : flame.transforms) transforms.push_back(&transform);
  if (flame.final_transform) transforms.push_back(&*flame.final_transform);
  return transforms;
}

void resize(Camera& camera, int width, int height) {
  camera.pixels_per_unit *= static_cast<double>(width) / camera.width;
  camera.width = width;
  camera.height = height;
}

void add_symmetry(Flame& flame, int order) {
  const auto add = [&](const Affine& affine, double color) {
    Transform& added = flame.transforms.emplace_back();
    added.weight = 1;
    added.color = color;
    added.color_speed = 0;
    added.affine = affine;
    added.variations = {{"linear"}};
    added.animate = false;
  };
  if (order < 0) add({{-1, 0}, {0, 1}}, 1);
  const int turns = std::abs(order);
  for (int turn = 1; turn < turns; ++turn) {
    const double angle = 2 * std::numbers::pi * turn / turns;
    add({{std::cos(angle), std::sin(angle)}, {-std::sin(angle), std::cos(angle)}},
        turns < 3 ? 0 : (turn - 1.0) / (turns - 2));
  }
}

}  // namespace fw::flame
