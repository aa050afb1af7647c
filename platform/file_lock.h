#pragma once

#include <filesystem>
#include <optional>

#include "platform/descriptor.h"

namespace fw::platform {

// Held until it is destroyed or its process ends, however that ends. Empty if another holds it or
// the file cannot be made.
std::optional<Descriptor> try_lock(const std::filesystem::path& path);

}  // namespace fw::platform
