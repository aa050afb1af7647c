#pragma once

#include <string_view>

#include "flame/palette.h"

namespace fw::flame {

// The main colours of a PNG or JPEG picture, in a smooth order. Throws std::runtime_error.
Palette palette_from_image(std::string_view bytes);

}  // namespace fw::flame
