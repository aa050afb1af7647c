// A flame, made ready for the back ends: its structure as programs, and its numbers as data.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "flame/flame.h"
#include "formula/program.h"
#include "render/transform_program.h"
#include "shaders/histogram.h"

namespace fw::render {

inline constexpr u64 kMostCells = u64{1} << 29;

// Immutable once built.
struct Scene {
  struct Transform {
    std::size_t shape = 0;
    std::vector<double> uniforms;
    float plot_weight = 0;  // for a record; a fraction is rounded at random
  };

  // Structure. Transforms with the same variations share a shape.
  std::vector<formula::Program> shapes;
  bool carries_depth = false;
  bool can_hide = false;
  bool paints = false;   // whether any point can bypass the palette
  bool precise = false;  // whether the camera is so close that it takes double precision

  // Numbers.
  std::vector<Transform> transforms;
  std::optional<Transform> final_transform;
  float final_chance = 1;
  std::vector<double> cumulative_chances;  // the last is 1
  // Empty without xaos. Otherwise an alias row after each transform, and a last one for new orbits.
  std::vector<u32> xaos_rows;
  std::array<u32, flame::kPaletteSize> palette{};  // red in the low byte
  float palette_first = 0;                         // as in Flame
  float palette_span = flame::kPaletteSize;
  bool blend_palette = false;
  bool weighted = false;  // whether any record's weight can exceed 1
  double hits_per_unit = 0;
  Grid grid{};
  Projection projection{};
  double cells_per_unit = 0;
};

// `spare_gutter` lets filters up to that many pixels wide be chosen later. Throws std::runtime_error
// if the flame is out of range or has nothing to draw.
Scene make_scene(const flame::Flame& flame, int spare_gutter = 0);

// Whether single precision's steps would show.
bool needs_double_precision(const flame::Flame& flame);

// The quality times the pixels, and as in flam3 four times that for each step of zoom.
double iterations_for(const flame::Flame& flame);

}  // namespace fw::render
