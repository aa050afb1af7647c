// JWildfire's motion curves, frames and motion blur, as keys and timing.
#pragma once

#include <pugixml.hpp>

#include "flame/flame.h"

namespace fw::flame {

// `flame` has been read from `element` and translated. Curves that no number of ours follows stay among the
// extras, and so do the frames if there is nothing to move.
void import_jwildfire_motion(Flame& flame, pugi::xml_node element);

}  // namespace fw::flame
