// Measures a picture's noise by how much it changes as samples are added.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "render/picture.h"

namespace fw::output {

class NoiseGauge {
 public:
  // From n samples to m, the picture changes by a variance of v/n - v/m, and is left with one of v/m.
  void look_at(render::Picture picture, double iterations) {
    if (iterations_ > 0 && iterations > iterations_)
      noise_ = difference(picture, picture_) * std::sqrt(iterations_ / (iterations - iterations_));
    picture_ = std::move(picture);
    iterations_ = iterations;
  }

  // In 8-bit levels. It takes two looks.
  [[nodiscard]] std::optional<double> noise() const { return noise_; }

  // When to look again. Looks that are close together would measure little but rounding.
  [[nodiscard]] double next_look(double wanted_noise) const {
    return iterations_ * (noise_ ? std::clamp(1.1 * std::pow(*noise_ / wanted_noise, 2), 1.5, 4.0) : 2);
  }

 private:
  render::Picture picture_;
  double iterations_ = 0;
  std::optional<double> noise_;
};

}  // namespace fw::output
