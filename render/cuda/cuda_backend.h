#pragma once

#include <functional>
#include <memory>

#include "jit/device.h"
#include "render/backend.h"

namespace fw::render {

// Besides the histogram and the picture. Given room, it takes more and is quicker.
std::size_t cuda_working_bytes(const Grid& grid);

// Throws jit::CudaError saying why CUDA is unusable. `restrict` may lower the device's limits, to
// run as a smaller GPU would.
std::unique_ptr<Backend> make_cuda_backend(const std::function<void(jit::DeviceLimits&)>& restrict = {});

}  // namespace fw::render
