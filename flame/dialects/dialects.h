// Where programs disagree about a file's meaning. It is settled here, once, as the file is read.
#pragma once

#include <pugixml.hpp>

#include "flame/dialects/writer.h"
#include "flame/flame.h"

namespace fw::flame {

Dialect dialect_of(pugi::xml_node element);

// flam3 raises opacity to a power, where the others take it as it is.
double from_linear_opacity(double opacity);

// A flame with the settings that `writer` assumes when a file is silent.
Flame defaults_of(Writer writer);

// Turns a flame that was read as flam3 would read it into what `writer` draws, using up the attributes
// that say how. Throws std::runtime_error.
void translate(Flame& flame, Writer writer);

}  // namespace fw::flame
