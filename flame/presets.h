#pragma once

#include <vector>

#include "flame/flame.h"

namespace fw::flame {

// The flames in presets/, in the order of their file names.
const std::vector<Flame>& presets();

// Those in presets/palettes.txt.
const std::vector<NamedPalette>& preset_palettes();

}  // namespace fw::flame
