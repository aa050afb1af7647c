// <flame>.
#pragma once

#include <pugixml.hpp>

#include "flame/flame.h"

namespace fw::flame {

inline constexpr int kFormatVersion = 1;

// Throws std::runtime_error.
Flame read_flame(pugi::xml_node element);

void write_flame(pugi::xml_node element, const Flame& flame);

}  // namespace fw::flame
