#pragma once

#include <memory>

#include "render/backend.h"

namespace fw::render {

// Besides the histogram and the picture.
std::size_t cpu_working_bytes(const Grid& grid, int threads);

std::unique_ptr<Backend> make_cpu_backend(int threads);

}  // namespace fw::render
