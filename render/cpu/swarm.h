// One thread's points. Each step sorts them into runs by transform, so that a vector only ever
// runs one tape.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "formula/interpreter.h"
#include "render/cpu/sample_bins.h"
#include "render/scene.h"

namespace fw::render {

// A scene with its numbers folded into tapes.
struct CpuScene {
  explicit CpuScene(std::shared_ptr<const Scene> source);

  std::shared_ptr<const Scene> scene;
  std::vector<formula::Tape> tapes;
  std::optional<formula::Tape> final_tape;
  Tiling tiling;
};

class Swarm {
 public:
  static constexpr std::size_t kPointGranule = 4 * formula::kGranule;
  static constexpr std::size_t kMostPoints = 2048;

  // Arrays indexed by Field, and then the warm-up steps that each point has left.
  static constexpr std::size_t kWarmUp = kOutputFields;
  using Fields = std::array<float*, kWarmUp + 1>;

  // `scene` must outlive the swarm.
  Swarm(const CpuScene& scene, std::size_t points, std::uint64_t seed);

  void start_orbits();
  // Returns how many of the points were still warming up.
  std::size_t step(SampleBins& bins);

 private:
  // The extra granules take the overrun of a last, partial granule, and keep arrays out of each other's cache sets.
  struct alignas(64) Array {
    std::array<float, kMostPoints + 5 * formula::kGranule> values;
  };

  u32 random_bits();
  std::size_t fields_to_move(std::array<std::size_t, kWarmUp>& fields) const;
  void shuffle();
  void sort_by_xaos();
  void reseed(std::size_t point);
  std::size_t settle_diverged();
  void plot(SampleBins& bins);

  const CpuScene& scene_;
  std::size_t points_;
  formula::RandomLanes random_;
  std::uint64_t scalar_random_;
  formula::Interpreter interpreter_;
  std::vector<Array> storage_;
  Fields sorted_{};  // the tapes' inputs, and later the final transform's outputs
  Fields moved_{};   // the tapes' outputs
  float* weights_;
  float* color_dither_;
  std::vector<std::size_t> run_ends_;  // for each transform, and then for points that have had none
  std::vector<u32> order_;
  std::vector<u32> tiles_;
  std::vector<u32> records_;
  bool warming_ = false;
};

}  // namespace fw::render
