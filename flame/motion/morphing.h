// Flames part of the way between others, as flam3 makes them.
#pragma once

#include <span>

#include "flame/flame.h"

namespace fw::flame {

// Logarithmic swings and scales each arm. The others mix coefficients, and Old pads only with linear.
enum class AffineBlend { Logarithmic, Linear, Old };
enum class PaletteBlend { ShortHue, Hue, Rgb, Sweep };

// What flam3's attributes say about the morph that leaves a flame.
struct Morphing {
  std::optional<double> frame{};  // at which the flame is reached
  bool is_smooth = false;         // whether it curves to suit the flames before and after
  AffineBlend affines = AffineBlend::Logarithmic;
  PaletteBlend palette = PaletteBlend::ShortHue;
  double rgb_share = 0;  // mixed into ShortHue
};

// They are among its extras, since only morphs have a use for them.
Morphing morphing_of(const Flame& flame);

// `amount` of the way between two aligned flames, or between the middle two of four, while the transforms
// that turn are turned by `turn_radians`.
Flame morph(std::span<const Flame> flames, double amount, const Morphing& morphing, double turn_radians = 0);

}  // namespace fw::flame
