#include "formula/evaluator.h"

#include <algorithm>

namespace fw::formula {

void Evaluator::run(const Program& program, std::size_t points, const Input& input,
                    std::span<const double> uniforms, const std::function<double()>& random) {
  struct Loop {
    ValueId begin;
    std::size_t trips_left;
    std::vector<ValueId> carries;
  };
  std::vector<Loop> loops;
  points_ = points;
  values_.resize(std::max(values_.size(), program.code.size() * points));
  for (ValueId id = 0; id < program.code.size(); ++id) {
    const Instruction& step = program.code[id];
    const auto [a, b, c] = step.args;
    const std::span<double> results = values_of(id);
    switch (step.op) {
      case Op::Constant: std::ranges::fill(results, step.number); break;
      case Op::Input: input(step.index(), results); break;
      case Op::Uniform: std::ranges::fill(results, uniforms[step.index()]); break;
      case Op::Random: std::ranges::generate(results, std::cref(random)); break;
      case Op::LoopBegin: loops.push_back({id, step.index(), program.carries_of(id)}); break;
      case Op::Carry: std::ranges::copy(values_of(a), results.begin()); break;
      case Op::LoopEnd: {
        Loop& loop = loops.back();
        if (end_trip(program, loop.carries, a) && --loop.trips_left > 0) {
          id = loop.begin + static_cast<ValueId>(loop.carries.size());
        } else {
          loops.pop_back();
        }
        break;
      }
      default:
        describe(step.op).each(values_of(a).data(), values_of(b).data(), values_of(c).data(), results.data(),
                               points);
    }
  }
}

bool Evaluator::end_trip(const Program& program, const std::vector<ValueId>& carries, ValueId repeat) {
  const bool repeats = std::ranges::any_of(values_of(repeat), [](double value) { return value != 0; });
  // The loop variables change together.
  next_.clear();
  for (const ValueId carry : carries)
    std::ranges::copy(values_of(program.code[carry].args[1]), std::back_inserter(next_));
  if (!carries.empty()) std::ranges::copy(next_, values_of(carries.front()).data());
  return repeats;
}

std::vector<double> evaluate(const Program& program, std::span<const double> inputs,
                             std::span<const double> uniforms, const std::function<double()>& random) {
  Evaluator evaluator;
  evaluator.run(
      program, 1, [&](std::size_t index, std::span<double> values) { values[0] = inputs[index]; }, uniforms,
      random);
  std::vector<double> results(program.outputs.size());
  std::ranges::transform(program.outputs, results.begin(),
                         [&](ValueId output) { return evaluator.values_of(output)[0]; });
  return results;
}

}  // namespace fw::formula
