// Everything between the chaos game and the picture's plane, as one program: the final transforms, then the
// 3D camera.
#pragma once

#include <optional>

#include "render/transform_program.h"

namespace fw::render {

struct FinalChain {
  formula::Program program;
  std::vector<double> numbers;
  double chance = 1;  // that the whole chain is applied
};

// Empty if the flame has neither.
std::optional<FinalChain> final_chain(const flame::Flame& flame, const flame::VariationLookup& lookup);

}  // namespace fw::render
