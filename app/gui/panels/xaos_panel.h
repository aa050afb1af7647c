#pragma once

#include "editor/session.h"

namespace fw::gui {

void draw_xaos_panel(editor::Session& session);

}  // namespace fw::gui
