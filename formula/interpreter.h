// Runs tapes with the widest vectors that the processor has.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "formula/tape.h"

namespace fw::formula {

// One xoshiro128+ generator for each lane of a granule.
struct RandomLanes {
  explicit RandomLanes(std::uint64_t seed);
  alignas(64) std::array<std::array<std::uint32_t, kGranule>, 4> state{};
};

// Holds the registers, so each thread needs its own.
class Interpreter {
 public:
  // Maps `count` points, from `first` on in every array. Outputs may not overlap inputs.
  void run(const Tape& tape, std::span<float* const> inputs, std::span<float* const> outputs,
           std::size_t first, std::size_t count, RandomLanes& random);

 private:
  // Small enough for the registers to stay in the first-level cache.
  static constexpr std::size_t kBatch = 256;
  // The extra granule keeps registers from sharing cache sets.
  struct alignas(64) Register {
    std::array<float, kBatch + kGranule> lanes;
  };

  std::vector<Register> registers_;
  std::vector<float*> arrays_;
  std::vector<std::int32_t> trips_left_;
};

// "AVX-512", "AVX2", "NEON" and so on.
std::string simd_name();

}  // namespace fw::formula
