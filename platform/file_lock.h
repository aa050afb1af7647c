#pragma once

#include <fcntl.h>
#include <sys/file.h>

#include <filesystem>
#include <optional>

#include "platform/descriptor.h"

namespace fw::platform {

// Held until it is destroyed or its process ends, however that ends. Empty if another holds it or
// the file cannot be made.
inline std::optional<Descriptor> try_lock(const std::filesystem::path& path) {
  Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  if (flock(file.number(), LOCK_EX | LOCK_NB) != 0) return std::nullopt;
  return file;
}

}  // namespace fw::platform
