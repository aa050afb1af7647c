// Tone, curves, the camera and the filters.
#pragma once

#include "flame/flame.h"

namespace fw::gui {

void draw_adjust_panel(flame::Flame& flame);

}  // namespace fw::gui
