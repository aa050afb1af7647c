// Runs programs in double precision, straight from the operation table.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "formula/program.h"

namespace fw::formula {

// Works on many points at once, and keeps its memory from one run to the next.
class Evaluator {
 public:
  // Fills in one input's value for every point.
  using Input = std::function<void(std::size_t index, std::span<double> values)>;

  void run(const Program& program, std::size_t points, const Input& input, std::span<const double> uniforms,
           const std::function<double()>& random);

  std::span<double> values_of(ValueId id) { return {&values_[id * points_], points_}; }

 private:
  // Returns whether any point wants another trip.
  bool end_trip(const Program& program, const std::vector<ValueId>& carries, ValueId repeat);

  std::vector<double> values_;
  std::vector<double> next_;
  std::size_t points_ = 0;
};

// The outputs for one point.
std::vector<double> evaluate(const Program& program, std::span<const double> inputs,
                             std::span<const double> uniforms, const std::function<double()>& random = {});

}  // namespace fw::formula
