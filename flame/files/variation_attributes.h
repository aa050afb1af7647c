// Reads the variations in a transform's attributes, by the rules of the program that wrote them.
#pragma once

#include "flame/dialects/writer.h"
#include "flame/files/xml_values.h"

namespace fw::flame {

// Takes the variations that we can draw as their writer does, in our spelling. Throws std::runtime_error.
std::vector<Variation> take_variations(Attributes& attributes, const Dialect& dialect);

}  // namespace fw::flame
