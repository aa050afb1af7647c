#pragma once

#include <filesystem>

#include "render/picture.h"

namespace fw::render {

// Throws now if the name does not suit a PNG or cannot be written, so that no render is wasted.
void check_png_destination(const std::filesystem::path& path);

// `picture` is on the host. The file appears whole or not at all. Throws std::runtime_error.
void write_png(const std::filesystem::path& path, const Picture& picture, bool with_alpha);

// Throws std::runtime_error.
Picture read_png(const std::filesystem::path& path);

}  // namespace fw::render
