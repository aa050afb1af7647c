// <flame>.
#pragma once

#include <pugixml.hpp>

#include "flame/flame.h"

namespace fw::flame {

// Format 2 adds layers, timing and tracks. A flame without them is written in format 1.
inline constexpr int kFormatVersion = 2;

// Throws std::runtime_error.
Flame read_flame(pugi::xml_node element);

void write_flame(pugi::xml_node element, const Flame& flame);

}  // namespace fw::flame
