#pragma once

#include <filesystem>
#include <functional>
#include <thread>

#include "platform/descriptor.h"

namespace fw::platform {

// Calls `changed`, on a thread of its own, when a file in the folder is saved, moved or removed.
// It sleeps in between, and does nothing if the folder cannot be watched.
class FolderWatch {
 public:
  FolderWatch(const std::filesystem::path& folder, std::function<void()> changed);
  ~FolderWatch();

 private:
  Descriptor events_;
  Descriptor closing_;
  std::jthread thread_;
};

}  // namespace fw::platform
