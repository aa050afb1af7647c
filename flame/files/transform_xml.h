// <xform> and <finalxform>.
#pragma once

#include <pugixml.hpp>

#include "flame/dialects/writer.h"
#include "flame/flame.h"
#include "flame/variation_lookup.h"

namespace fw::flame {

// `position` counts the transforms before this one. Throws std::runtime_error.
Transform read_transform(pugi::xml_node element, std::size_t position, const Dialect& dialect);

void write_transform(pugi::xml_node element, const Transform& transform, std::size_t transform_count,
                     const VariationLookup& lookup);

}  // namespace fw::flame
