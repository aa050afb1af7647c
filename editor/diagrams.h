// Small pictures that explain a flame.
#pragma once

#include "flame/flame.h"
#include "formula/formula.h"
#include "render/backend.h"

namespace fw::editor {

inline constexpr double kWarpGridReach = 1;
inline constexpr double kWarpViewReach = 2;
inline constexpr std::uint32_t kNotFiniteColor = 0xff4040ff;

// Where a variation takes a square grid. Places where it is not finite are marked where they start.
render::Picture warped_grid(const formula::Formula& formula, const flame::Variation& variation,
                            const flame::Affine& affine, int side, render::Backend& backend);

// White bars, one for each palette entry, as tall as it is used.
render::Picture palette_usage(const flame::Flame& flame);

}  // namespace fw::editor
