#pragma once

#include <memory>

#include "render/backend.h"

namespace fw::render {

std::unique_ptr<Backend> make_cpu_backend(int threads);

}  // namespace fw::render
