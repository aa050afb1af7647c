#pragma once

#include <memory>
#include <vector>

#include "jit/handles.h"
#include "render/develop_plan.h"
#include "render/picture.h"

namespace fw::render {

class CudaDeveloper {
 public:
  static std::size_t scratch_bytes(const Grid& grid);

  // `kernels` is histogram_source(). The picture is finished on return.
  Picture develop(const jit::Module& kernels, jit::Stream& stream, const Histogram& histogram,
                  const DevelopPlan& plan, const jit::DeviceBuffer& scratch);

 private:
  // Freeing GPU memory waits for the GPU, so pictures hand their buffers back here.
  struct Spares;
  std::shared_ptr<jit::DeviceBuffer> take_buffer(std::size_t bytes);

  std::shared_ptr<Spares> spares_;
  jit::DeviceBuffer tables_;
};

}  // namespace fw::render
