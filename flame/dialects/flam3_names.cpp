#include "flame/dialects/flam3_names.h"

#include <algorithm>
#include <map>
#include <numbers>
#include <string>

namespace fw::flame {

std::optional<double> value_when_missing(std::string_view variation, std::string_view parameter) {
  // clang-format off
  static const std::map<std::string, double> not_zero = {
      {"auger_freq", 1}, {"auger_scale", 1}, {"auger_weight", 0.5}, {"bent2_x", 1}, {"bent2_y", 1},
      {"blob_high", 1}, {"blob_waves", 1}, {"cell_size", 1}, {"conic_eccentricity", 1}, {"cpow_power", 1},
      {"cpow_r", 1}, {"curl_c1", 1}, {"curve_xlength", 1}, {"curve_ylength", 1}, {"julian_dist", 1},
      {"julian_power", 1}, {"juliascope_dist", 1}, {"juliascope_power", 1}, {"ngon_circle", 1},
      {"ngon_corners", 2}, {"ngon_power", 3}, {"ngon_sides", 5}, {"oscilloscope_amplitude", 1},
      {"oscilloscope_frequency", std::numbers::pi}, {"oscilloscope_separation", 1}, {"pie_slices", 6},
      {"pie_thickness", 0.5}, {"rectangles_x", 1}, {"rectangles_y", 1}, {"super_shape_n1", 1},
      {"super_shape_n2", 1}, {"super_shape_n3", 1}, {"wedge_count", 1}, {"wedge_julia_count", 1},
      {"wedge_julia_power", 1}, {"wedge_sph_count", 1}};
  // clang-format on
  if (std::ranges::count(kFlam3Variations, variation) == 0) return std::nullopt;
  const auto found = not_zero.find(std::string(variation).append("_").append(parameter));
  return found == not_zero.end() ? 0 : found->second;
}

}  // namespace fw::flame
