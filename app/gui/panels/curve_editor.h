#pragma once

#include "flame/flame.h"

namespace fw::gui {

void draw_curve_editor(flame::Look& look);

}  // namespace fw::gui
