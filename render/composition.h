// All that is added into one histogram: each layer, at each moment that the shutter is open.
#pragma once

#include "render/scene.h"

namespace fw::render {

struct Shot {
  flame::Flame flame;                   // gives the palettes and the look
  std::vector<flame::Flame> moments{};  // of the same size, evenly through the shutter; none if it is sharp

  std::optional<flame::Flame> source{};  // as its artist edits it, if `flame` is that posed
};

// One set of orbits. Its scenes differ only in their numbers, and each orbit goes through them in turn.
struct Pass {
  Moments moments;
  double share = 0;  // of the iterations
};

struct Composition {
  std::vector<Pass> passes;

  // They all have the same grid and the same units.
  [[nodiscard]] const Scene& scene() const { return *passes.front().moments.front(); }
};

// Throws std::runtime_error as make_scene does.
Composition compose(const Shot& shot, const Strip& strip, Blueprints& blueprints);
Composition compose(const flame::Flame& flame);

}  // namespace fw::render
