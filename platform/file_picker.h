// The desktop's own dialog for a file's name: zenity or kdialog on Linux, and the common dialog on Windows.
// It does not ask before replacing a file.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace fw::platform {

struct FileQuestion {
  std::string title;
  bool saves = false;
  std::vector<std::string> extensions;  // ".flame"
  std::filesystem::path folder;
  std::string name;
};

struct FileAnswer {
  bool was_asked = false;        // false if the desktop has no dialog that works
  std::filesystem::path path{};  // empty if the user cancelled
};

// Empty while the dialog is open. Destroying it closes the dialog.
using PendingAnswer = std::function<std::optional<FileAnswer>()>;

// On Windows the dialog is modal, so this returns only once it is closed.
PendingAnswer pick_file(const FileQuestion& question);

}  // namespace fw::platform
