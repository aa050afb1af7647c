// Gives flames one structure, so that a morph only has to mix their numbers.
#pragma once

#include "flame/flame.h"
#include "flame/motion/morphing.h"

namespace fw::flame {

// Afterwards they have the same layers, transforms, variations, parameters and formulas, and each still draws
// its own picture. Throws std::runtime_error.
void align(std::vector<Flame>& flames, const Morphing& morphing);

}  // namespace fw::flame
