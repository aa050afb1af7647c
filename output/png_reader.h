#pragma once

#include <filesystem>

#include "render/picture.h"

namespace fw::output {

// Throws std::runtime_error.
render::Picture read_png(const std::filesystem::path& path);

}  // namespace fw::output
