#pragma once

#include <string>

#include "render/backend.h"

namespace fw::gui {

struct Options {
  std::string file;
  render::BackendChoice backend = render::BackendChoice::Auto;
  bool interop = true;
  std::string report;
};

// Runs the window until the artist quits. Throws std::runtime_error if it cannot open.
void explore(const Options& options);

}  // namespace fw::gui
