#include "render/cpu/cpu_backend.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "formula/optimize.h"
#include "platform/stopwatch.h"
#include "render/cpu/cpu_develop.h"
#include "render/cpu/swarm.h"

namespace fw::render {
namespace {

// A pass bins samples and then adds them up. More samples a pass mean fewer trips through the histogram.
constexpr u64 kSamplesPerCell = 8;
constexpr u64 kFewestSamplesPerPass = u64{1} << 20;
constexpr u64 kMostSamplesPerPass = u64{1} << 26;
// Smaller swarms spend their time starting tapes.
constexpr u64 kFewestPointsWorthAThread = 256;

u64 samples_per_pass(const Grid& grid) {
  return std::clamp(kSamplesPerCell * grid.cells(), kFewestSamplesPerPass, kMostSamplesPerPass);
}

class CpuBackend final : public Backend {
 public:
  explicit CpuBackend(int threads) : threads_(threads), bins_(threads) {}

  [[nodiscard]] std::string_view name() const override { return "cpu"; }
  [[nodiscard]] std::string hardware() const override {
    return fmt::format("CPU, {} thread{}, {}", threads_.size(), threads_.size() == 1 ? "" : "s",
                       formula::simd_name());
  }

  bool prepare(const Scene& /*scene*/, double /*iterations*/, double /*seconds*/) override { return true; }

  void clear(const Scene& scene, double /*iterations*/) override {
    require_few_enough_cells(scene.grid);
    grid_ = scene.grid;
    tiling_ = Tiling(grid_.cells());
    cells_.reserve(tiling_.tiles << tiling_.bits);
    threads_.for_each(tiling_.tiles, [&](std::size_t tile) {
      std::fill_n(&cells_[tile << tiling_.bits], 1 << tiling_.bits, Cell{});
    });
  }

  [[nodiscard]] double iterations_to_fill() const override {
    return 1.0 * threads_.size() * Swarm::kMostPoints * kOrbitSteps;
  }

  void begin(Moments moments, std::uint64_t seed, double iterations) override {
    swarms_.clear();
    scenes_.resize(moments.size());
    threads_.for_each(moments.size(), [&](std::size_t moment) {
      scenes_[moment] = std::make_unique<CpuScene>(moments[moment]);
    });
    std::ranges::transform(moments.front()->palette, palette_.begin(), [](u32 color) {
      return Cell{{color & 0xff, color >> 8 & 0xff, color >> 16 & 0xff, color >> 24}};
    });

    const auto swarms = static_cast<u64>(
        std::clamp<double>(iterations / kOrbitSteps / kFewestPointsWorthAThread, 1, threads_.size()));
    schedule_ = OrbitSchedule(iterations, OrbitSchedule::points_for(iterations, swarms * Swarm::kMostPoints,
                                                                    swarms * Swarm::kPointGranule));
    for (u32 swarm = 0; swarm < swarms; ++swarm) {
      const u64 own_seed =
          u64{mix_bits(static_cast<u32>(seed), swarm)} << 32 | mix_bits(static_cast<u32>(seed >> 32), swarm);
      swarms_.push_back(std::make_unique<Swarm>(*scenes_.front(), schedule_.points() / swarms, own_seed));
    }
    seconds_per_step_ = 0;
  }

  void advance(double seconds) override {
    const platform::Stopwatch watch;
    const auto most_steps = static_cast<int>(std::max<u64>(1, samples_per_pass(grid_) / schedule_.points()));
    double left = seconds;
    while (!schedule_.finished()) {
      const double affordable = seconds_per_step_ > 0 ? left / seconds_per_step_ : 2 * kWarmUpSteps;
      const platform::Stopwatch pass_watch;
      const OrbitSchedule::Stretch stretch =
          schedule_.next(static_cast<int>(std::clamp<double>(affordable, 1, most_steps)));
      run_pass(stretch, most_steps);
      seconds_per_step_ = pass_watch.seconds() / stretch.steps;
      left = seconds - watch.seconds();
      if (left < seconds / 4) break;
    }
  }

  [[nodiscard]] const OrbitSchedule& progress() const override { return schedule_; }

  Picture develop(const DevelopPlan& plan) override {
    return developer_.develop(cells_.data(), grid_, plan, threads_);
  }

  void read_cells(u32 first, std::span<Cell> cells) override {
    std::copy_n(&cells_[first], cells.size(), cells.begin());
  }

  void add_cells(u32 first, std::span<const Cell> cells) override {
    for (const Cell& cell : cells) cells_[first++].add(cell);
  }

  [[nodiscard]] std::size_t usual_memory_bytes() const override {
    return platform::usable_memory_bytes() / 2;
  }

  std::vector<FormulaOutput> evaluate(const formula::Program& program, std::span<const double> uniforms,
                                      std::span<const FormulaInput> points, std::uint64_t seed) override {
    constexpr std::size_t kInputs = std::tuple_size_v<FormulaInput>;
    constexpr std::size_t kOutputs = std::tuple_size_v<FormulaOutput>;
    const std::size_t length = formula::whole_granules(points.size());
    std::vector<float> values((kInputs + kOutputs) * length);
    std::array<float*, kInputs + kOutputs> arrays{};
    for (std::size_t array = 0; array < arrays.size(); ++array)
      arrays[array] = values.data() + array * length;
    for (std::size_t point = 0; point < points.size(); ++point) {
      for (std::size_t field = 0; field < kInputs; ++field) arrays[field][point] = points[point][field];
    }
    formula::RandomLanes random(seed);
    formula::Interpreter().run(make_tape(specialize(program, uniforms), kInputs),
                               std::span(arrays).first(kInputs), std::span(arrays).last(kOutputs), 0,
                               points.size(), random);
    std::vector<FormulaOutput> results(points.size());
    for (std::size_t point = 0; point < points.size(); ++point) {
      for (std::size_t field = 0; field < kOutputs; ++field)
        results[point][field] = arrays[kInputs + field][point];
    }
    return results;
  }

 private:
  void run_pass(const OrbitSchedule::Stretch& stretch, int most_steps) {
    std::vector<u64> warm_up(swarms_.size());
    threads_.for_each(swarms_.size(), [&](std::size_t index) {
      const platform::FlushDenormals fast;
      bins_[index].reset(tiling_, most_steps * schedule_.points() / swarms_.size());
      if (stretch.first_step == 0) swarms_[index]->start_orbits();
      u64 early = 0;
      for (int step = 0; step < stretch.steps; ++step) {
        swarms_[index]->follow(*scenes_[schedule_.moment_at(stretch.first_step + step, scenes_.size())]);
        early += swarms_[index]->step();
        swarms_[index]->plot(bins_[index]);
      }
      warm_up[index] = early;
    });

    // The fullest tiles go first, so that no thread is left finishing a big one alone.
    const std::span<const SampleBins> bins = std::span(bins_).first(swarms_.size());
    std::vector<std::pair<std::size_t, std::size_t>> loads(tiling_.tiles);
    for (std::size_t tile = 0; tile < tiling_.tiles; ++tile) {
      loads[tile].second = tile;
      for (const SampleBins& bin : bins) loads[tile].first += bin.size_of(tile);
    }
    std::ranges::sort(loads, std::greater());
    threads_.for_each(loads.size(), [&](std::size_t rank) {
      const std::size_t tile = loads[rank].second;
      for (const SampleBins& bin : bins)
        bin.accumulate(tile, &cells_[tile << tiling_.bits], palette_.data(),
                       scenes_.front()->scene->weighted);
    });
    schedule_.record(stretch, std::accumulate(warm_up.begin(), warm_up.end(), u64{0}));
  }

  platform::ThreadPool threads_;
  Grid grid_{};
  Tiling tiling_;
  std::vector<std::unique_ptr<CpuScene>> scenes_;
  std::vector<std::unique_ptr<Swarm>> swarms_;
  std::vector<SampleBins> bins_;
  platform::LargeArray<Cell> cells_;
  std::array<Cell, flame::kPaletteSize> palette_{};
  OrbitSchedule schedule_;
  double seconds_per_step_ = 0;
  CpuDeveloper developer_;
};

}  // namespace

std::size_t cpu_working_bytes(const Grid& grid, int threads) {
  return sizeof(u32) * samples_per_pass(grid) + CpuDeveloper::working_bytes(grid, threads);
}

std::unique_ptr<Backend> make_cpu_backend(int threads) { return std::make_unique<CpuBackend>(threads); }

}  // namespace fw::render
