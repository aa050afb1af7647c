#pragma once

#include <string>

namespace fw::platform {

// Made first in main(). While it lives, the standard streams carry UTF-8 and escape codes unchanged, and
// reach the terminal that started the program, if one did.
class Console {
 public:
  Console();
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console();  // NOLINT(performance-trivially-destructible): not on Windows

 private:
  [[maybe_unused]] unsigned saved_code_page_ = 0;
};

// Prints a line on stderr. On Windows, where a program started from the desktop has none, shows a message
// box.
void report_fatal(const std::string& message);

}  // namespace fw::platform
