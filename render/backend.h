// What the CPU and the GPU both do. A back end renders one scene at a time, on the thread that made it.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "render/develop_plan.h"
#include "render/orbit_schedule.h"
#include "render/picture.h"
#include "render/scene.h"

namespace fw::render {

// For Backend::evaluate: x, y, z and colour in; those, whether it is hidden and its paint out.
using FormulaInput = std::array<float, 4>;
using FormulaOutput = std::array<float, 6>;

class Backend {
 public:
  Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  [[nodiscard]] virtual std::string_view name() const = 0;  // "cpu" or "cuda"
  [[nodiscard]] virtual std::string hardware() const = 0;

  // Starts any compiling that the scene needs, waits up to `seconds` for it, and says whether it is done.
  virtual bool prepare(const Scene& scene, double iterations, double seconds) = 0;

  // Empties the histogram and plans the work, preparing first if need be.
  virtual void start(std::shared_ptr<const Scene> scene, std::uint64_t seed, double iterations) = 0;
  // Iterates for about `seconds`, or to the end.
  virtual void advance(double seconds) = 0;
  [[nodiscard]] virtual const OrbitSchedule& progress() const = 0;

  virtual Picture develop(const DevelopPlan& plan) = 0;
  virtual std::vector<Cell> histogram() = 0;

  // Runs a Formula::program() once for each point.
  virtual std::vector<FormulaOutput> evaluate(const formula::Program& program,
                                              std::span<const double> uniforms,
                                              std::span<const FormulaInput> points, std::uint64_t seed) = 0;
};

enum class BackendChoice { Auto, Cuda, Cpu };

struct ChosenBackend {
  std::unique_ptr<Backend> backend;
  std::string why_not_cuda;  // if Auto chose the CPU
};

// About how much memory a render of the scene takes, on the GPU or in the host.
std::size_t bytes_to_render(const Scene& scene, bool on_gpu);

// `threads` is for the CPU; 0 uses every core. Throws jit::CudaError if CUDA is asked for and unusable.
ChosenBackend open_backend(BackendChoice choice, int threads = 0);

}  // namespace fw::render
