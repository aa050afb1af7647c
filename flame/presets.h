#pragma once

#include <vector>

#include "flame/flame.h"

namespace fw::flame {

// The flames in presets/, in the order of their file names.
const std::vector<Flame>& presets();

}  // namespace fw::flame
