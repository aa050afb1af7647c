// The timeline's tracks: a row for each number that moves, with its keys to drag.
#pragma once

#include "app/gui/panels/time_axis.h"
#include "app/gui/workspace.h"
#include "editor/keying.h"

namespace fw::gui {

class TrackList {
 public:
  void draw(Workspace& workspace, const TimeAxis& axis);

 private:
  // Changes the copy of the track, and returns any time that the playhead should then go to.
  std::optional<double> draw_row(editor::Session& session, editor::ListedTrack& listed, const TimeAxis& axis);

  // In the lane that is pressed, or whose menu is open.
  std::optional<std::size_t> held_key_;
};

}  // namespace fw::gui
