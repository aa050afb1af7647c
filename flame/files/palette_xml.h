// flam3's ways of writing a palette.
#pragma once

#include <map>
#include <optional>
#include <pugixml.hpp>

#include "flame/palette.h"

namespace fw::flame {

// Adds the entries of a <color>, <colors> or <palette>; returns false for any other element.
// Throws std::runtime_error.
bool read_palette_element(pugi::xml_node element, std::map<int, Color>& stops);

// The palettes under the root of a palette file of flam3's. Throws std::runtime_error.
std::vector<NamedPalette> read_palette_list(pugi::xml_node root);

// Palette `number` of flam3's palette file, if that is installed and has it.
std::optional<Palette> numbered_palette(int number, double hue_turns);

void write_palette(pugi::xml_node flame, const Palette& palette);

}  // namespace fw::flame
