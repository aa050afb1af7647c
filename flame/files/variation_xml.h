// A transform's variations as we save them: as attributes where those can say it, or else as <variation>
// elements.
#pragma once

#include <pugixml.hpp>

#include "flame/flame.h"
#include "flame/variation_lookup.h"

namespace fw::flame {

Variation read_variation_element(pugi::xml_node element);

void write_variations(pugi::xml_node element, const Transform& transform, const VariationLookup& lookup);

}  // namespace fw::flame
