// <track>, <timing> and flam3's <motion>. Reading throws std::runtime_error.
#pragma once

#include <pugixml.hpp>

#include "flame/flame.h"

namespace fw::flame {

// A transform's <track> may be one of its variations', so those must have been read.
void read_track(pugi::xml_node element, Flame& flame);
void read_track(pugi::xml_node element, Layering& layering);
void read_track(pugi::xml_node element, Transform& transform);

// What it cannot place stays among the transform's extras.
void read_motion(pugi::xml_node element, Transform& transform);

void write_tracks(pugi::xml_node parent, const Tracks& tracks);
// With its variations'. Waves are written as <motion> where that can say them.
void write_tracks(pugi::xml_node parent, const Transform& transform);

Timing read_timing(pugi::xml_node element);
void write_timing(pugi::xml_node parent, const Timing& timing);

}  // namespace fw::flame
