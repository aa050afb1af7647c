#pragma once

#include "platform/stopwatch.h"

namespace fw::cli {

// Shows on a terminal's stderr once work has lasted half a second, and erases itself at the end.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { erase(); }

  void show(double fraction);
  void erase();

 private:
  platform::Stopwatch watch_;
  bool shown_ = false;
};

}  // namespace fw::cli
