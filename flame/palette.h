#pragma once

#include <array>
#include <map>

namespace fw::flame {

// What one hit adds to a pixel. Each channel is from 0 to 255.
struct Color {
  double red = 0;
  double green = 0;
  double blue = 0;
  double alpha = 255;
  bool operator==(const Color&) const = default;
};

inline constexpr int kPaletteSize = 256;
using Palette = std::array<Color, kPaletteSize>;

// Blends between the given entries, wrapping around from the last to the first. Needs at least one.
Palette palette_from_stops(const std::map<int, Color>& stops);

Palette default_palette();

Color shift_hue(const Color& color, double turns);

// Blends in hue, saturation and value, the short way around the hue circle.
Color blend_by_hue(const Color& from, const Color& to, double amount);

}  // namespace fw::flame
