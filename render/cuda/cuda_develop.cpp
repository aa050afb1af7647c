#include "render/cuda/cuda_develop.h"

#include <mutex>

#include "shaders/kernel_arguments.h"

namespace fw::render {
namespace {

jit::LaunchShape covering(int width, int height) {
  return {static_cast<unsigned>(width + 31) / 32, static_cast<unsigned>(height + 7) / 8, 32, 8};
}

}  // namespace

struct CudaDeveloper::Spares {
  std::mutex mutex;
  std::vector<jit::DeviceBuffer> buffers;
};

std::size_t CudaDeveloper::scratch_bytes(const Grid& grid) {
  return grid.cells() * (2 * sizeof(Light) + sizeof(SpreadIndex));
}

std::shared_ptr<jit::DeviceBuffer> CudaDeveloper::take_buffer(std::size_t bytes) {
  if (!spares_) spares_ = std::make_shared<Spares>();
  auto buffer = std::make_unique<jit::DeviceBuffer>();
  if (const std::scoped_lock lock(spares_->mutex); !spares_->buffers.empty()) {
    *buffer = std::move(spares_->buffers.back());
    spares_->buffers.pop_back();
  }
  buffer->reserve(bytes);
  return {buffer.release(), [spares = spares_](jit::DeviceBuffer* used) {
            const std::unique_ptr<jit::DeviceBuffer> owned(used);
            const std::scoped_lock lock(spares->mutex);
            spares->buffers.push_back(std::move(*owned));
          }};
}

Picture CudaDeveloper::develop(const jit::Module& kernels, jit::Stream& stream, const Histogram& histogram,
                               const DevelopPlan& plan, const jit::DeviceBuffer& scratch) {
  const Grid& grid = histogram.grid;
  const auto spreads = std::as_bytes(std::span(plan.spreads));
  const auto taps = std::as_bytes(std::span(plan.filter_taps));
  const auto curves = std::as_bytes(std::span(plan.curves));
  tables_.reserve(std::max<std::size_t>(spreads.size() + taps.size() + curves.size(), 1 << 16));
  Tone tone = plan.tone;
  tone.curves = curves.empty() ? nullptr : tables_.as<float>(spreads.size() + taps.size());
  stream.upload(tables_.as<void>(spreads.size() + taps.size()), curves);
  stream.upload(tables_.as<void>(), spreads);
  stream.upload(tables_.as<void>(spreads.size()), taps);
  const std::shared_ptr<jit::DeviceBuffer> pixels =
      take_buffer((plan.is_deep ? sizeof(Light) : sizeof(u32)) * grid.image_width * grid.image_height);

  Light* const first = scratch.as<Light>();
  Light* const second = first + grid.cells();
  const bool estimates = plan.spreads.size() > 1;
  const DevelopArguments arguments{
      histogram,
      plan.exposure,
      tables_.as<Spread>(),
      {tables_.as<float>(spreads.size()), static_cast<int>(plan.filter_taps.size())},
      tone,
      estimates ? first : second,
      scratch.as<SpreadIndex>(2 * sizeof(Light) * grid.cells()),
      second,
      first,
      pixels->as<u32>(),
      plan.is_deep ? pixels->as<Light>() : nullptr};
  stream.launch(kernels.kernel("expose_cells"), covering(grid.width, grid.height), arguments);
  if (estimates)
    stream.launch(kernels.kernel("estimate_density"), covering(grid.width, grid.height), arguments);
  stream.launch(kernels.kernel("filter_rows"), covering(grid.image_width, grid.height), arguments);
  stream.launch(kernels.kernel("finish_pixels"), covering(grid.image_width, grid.image_height), arguments);
  stream.wait();
  return {grid.image_width, grid.image_height, {}, pixels, plan.is_deep};
}

}  // namespace fw::render
