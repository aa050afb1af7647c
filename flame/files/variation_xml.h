// A transform's variations, as attributes or as <variation> elements.
#pragma once

#include <pugixml.hpp>

#include "flame/dialects/writer.h"
#include "flame/files/xml_values.h"
#include "flame/variation_lookup.h"

namespace fw::flame {

// Takes the variations that we can draw as their writer does, in our spelling. Throws std::runtime_error.
std::vector<Variation> take_variations(Attributes& attributes, const Dialect& dialect);

Variation read_variation_element(pugi::xml_node element);

void write_variations(pugi::xml_node element, const Transform& transform, const VariationLookup& lookup);

}  // namespace fw::flame
