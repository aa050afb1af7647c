#include "flame/validate.h"

#include <fmt/core.h>

#include <limits>
#include <stdexcept>

namespace fw::flame {
namespace {

constexpr double kUnlimited = std::numeric_limits<double>::max();

void require_within(std::string_view name, double value, double low, double high = kUnlimited) {
  if (value >= low && value <= high) return;
  throw std::runtime_error(high == kUnlimited
                               ? fmt::format("{} is {}, but must be at least {}", name, value, low)
                               : fmt::format("{} is {}, but must be from {} to {}", name, value, low, high));
}

void require_positive(std::string_view name, double value) {
  if (value > 0 && value <= kUnlimited) return;
  throw std::runtime_error(fmt::format("{} is {}, but must be above 0", name, value));
}

}  // namespace

void validate(const Flame& flame) {
  require_within("the number of transforms", static_cast<double>(all_transforms(flame).size()), 0,
                 kMostTransforms);
  for (const Transform* transform : all_transforms(flame)) {
    require_within("a transform's weight", transform->weight, 0);
    require_within("a transform's opacity", transform->opacity, 0);
    for (const double factor : transform->xaos) require_within("a xaos entry", factor, 0);
    require_within("the number of variations in one transform",
                   static_cast<double>(transform->variations.size()), 0, kMostVariationsPerTransform);
  }
  require_within("the width", flame.camera.width, 1, kLargestSide);
  require_within("the height", flame.camera.height, 1, kLargestSide);
  require_positive("the scale", flame.camera.pixels_per_unit);
  require_within("the zoom", flame.camera.zoom, -64, 64);
  require_positive("the quality", flame.quality);
  require_within("the supersample", flame.supersample, 1, kLargestSupersample);
  const Look& look = flame.look;
  require_within("the brightness", look.brightness, 0);
  require_positive("the gamma", look.gamma);
  require_positive("the contrast", look.contrast);
  require_within("the filter radius", look.filter_radius, 0, kLargestFilterRadius);
  require_within("the estimator radius", look.estimator_radius, 0, kLargestEstimatorRadius);
  if (look.estimator_radius > 0) {
    require_within("the estimator minimum", look.estimator_minimum, 0, look.estimator_radius);
    require_within("the estimator curve", look.estimator_curve, 0);
  }
}

}  // namespace fw::flame
