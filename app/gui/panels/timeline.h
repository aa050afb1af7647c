// The drawer's page for animation: what plays, for how long, and the playhead.
#pragma once

#include "app/gui/panels/track_list.h"

namespace fw::gui {

class Timeline {
 public:
  // Its buttons go on the line of the drawer's tabs.
  void draw(Workspace& workspace);

 private:
  TrackList tracks_;
};

}  // namespace fw::gui
