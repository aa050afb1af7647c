// A searchable grid of the built-in variations and the artist's own, each with its warped grid.
#pragma once

#include <string>

#include "app/gui/workspace.h"

namespace fw::gui {

class VariationPicker {
 public:
  // What is chosen is added to the selected transform.
  void open() {
    is_open_ = true;
    search_.clear();
    group_ = 0;
  }
  void draw(Workspace& workspace);

 private:
  void draw_contents(Workspace& workspace);

  bool is_open_ = false;
  std::string search_;
  std::size_t group_ = 0;  // all, the artist's own, then the built-ins' groups
  std::size_t phase_ = 1;
};

}  // namespace fw::gui
