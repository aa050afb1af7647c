// The export dialog's settings.
#pragma once

#include "app/gui/workspace.h"
#include "editor/export_choices.h"

namespace fw::gui {

// `choices` must outlive any file dialog that this opens.
void draw_export_form(Workspace& workspace, editor::ExportChoices& choices);

// Keeps the format, unless it is one that the kind cannot have.
void choose_kind(editor::ExportChoices& choices, editor::ExportKind kind);

}  // namespace fw::gui
