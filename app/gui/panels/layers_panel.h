#pragma once

#include "app/gui/workspace.h"

namespace fw::gui {

void draw_layers_panel(Workspace& workspace);

// For the top of the panels that edit one layer. It draws nothing if there is only one.
void draw_layer_choice(editor::Session& session);

}  // namespace fw::gui
