#include "formula/program.h"

#include <fmt/format.h>

#include <algorithm>

namespace fw::formula {

bool Program::reads_input(std::size_t index) const {
  return std::ranges::any_of(
      code, [&](const Instruction& step) { return step.op == Op::Input && step.index() == index; });
}

std::vector<ValueId> Program::carries_of(ValueId loop_begin) const {
  std::vector<ValueId> carries;
  for (ValueId id = loop_begin + 1; code[id].op == Op::Carry; ++id) carries.push_back(id);
  return carries;
}

std::string Program::to_string() const {
  std::string text;
  for (ValueId id = 0; id < code.size(); ++id) {
    const Instruction& step = code[id];
    text += fmt::format("v{} = {}", id, describe(step.op).name);
    for (const ValueId operand : step.operands()) text += fmt::format(" v{}", operand);
    if (step.op <= Op::LoopBegin) text += fmt::format(" {}", step.number);
    text += '\n';
  }
  return text + fmt::format("return v{}\n", fmt::join(outputs, " v"));
}

std::vector<double> evaluate(const Program& program, std::span<const double> inputs,
                             std::span<const double> uniforms, const std::function<double()>& random) {
  struct Loop {
    ValueId begin;
    std::size_t trips_left;
  };
  std::vector<Loop> loops;
  std::vector<double> values(program.code.size());
  for (ValueId id = 0; id < program.code.size(); ++id) {
    const Instruction& step = program.code[id];
    const auto [a, b, c] = step.args;
    switch (step.op) {
      case Op::Constant: values[id] = step.number; break;
      case Op::Input: values[id] = inputs[step.index()]; break;
      case Op::Uniform: values[id] = uniforms[step.index()]; break;
      case Op::Random: values[id] = random(); break;
      case Op::LoopBegin: loops.push_back({id, step.index()}); break;
      case Op::Carry: values[id] = values[a]; break;
      case Op::LoopEnd: {
        const std::vector<double> before = values;
        const std::vector<ValueId> carries = program.carries_of(loops.back().begin);
        for (const ValueId carry : carries) values[carry] = before[program.code[carry].args[1]];
        if (--loops.back().trips_left > 0 && before[a] != 0) {
          id = loops.back().begin + static_cast<ValueId>(carries.size());
        } else {
          loops.pop_back();
        }
        break;
      }
      default: values[id] = describe(step.op).scalar(values[a], values[b], values[c]);
    }
  }
  std::vector<double> results;
  results.reserve(program.outputs.size());
  for (const ValueId output : program.outputs) results.push_back(values[output]);
  return results;
}

}  // namespace fw::formula
