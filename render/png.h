#pragma once

#include <filesystem>

#include "render/picture.h"

namespace fw::render {

// Throws std::runtime_error.
Picture read_png(const std::filesystem::path& path);

}  // namespace fw::render
