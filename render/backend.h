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

  // Whether it needs kernels at all.
  [[nodiscard]] virtual bool compiles() const { return false; }
  // Compiles on the calling thread, so that prepare() need not. Unlike the rest, many threads may call it at
  // once.
  virtual void compile_ahead(const Scene& /*scene*/, double /*iterations*/) {}
  // Empties the histogram, and lays it out for the scene's grid. `iterations` is as for prepare().
  virtual void clear(const Scene& scene, double iterations) = 0;
  // Plans new orbits that add to the histogram, compiling first if need be. Each orbit goes through the
  // moments.
  virtual void begin(Moments moments, std::uint64_t seed, double iterations) = 0;
  // The fewest iterations that keep the hardware busy with whole orbits.
  [[nodiscard]] virtual double iterations_to_fill() const = 0;
  // Iterates for about `seconds`, or to the end.
  virtual void advance(double seconds) = 0;
  [[nodiscard]] virtual const OrbitSchedule& progress() const = 0;

  virtual Picture develop(const DevelopPlan& plan) = 0;
  // These take cells row by row, from number `first`.
  virtual void read_cells(u32 first, std::span<Cell> cells) = 0;
  virtual void add_cells(u32 first, std::span<const Cell> cells) = 0;

  // What a render may take unless the user says.
  [[nodiscard]] virtual std::size_t usual_memory_bytes() const = 0;
  // A histogram with more cells than this fills so slowly that strips are quicker.
  [[nodiscard]] virtual u64 most_quick_cells() const { return kMostCells; }
  // Sizes any buffers that follow the hardware as if it had only this much.
  virtual void limit_memory(std::size_t /*bytes*/) {}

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

// The most memory that either back end needs for the grid, besides the picture.
std::size_t bytes_to_render(const Grid& grid, int threads);

// `threads` is for the CPU; 0 uses every core. Throws jit::CudaError if CUDA is asked for and unusable.
ChosenBackend open_backend(BackendChoice choice, int threads = 0);

}  // namespace fw::render
