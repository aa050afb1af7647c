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

}  // namespace fw::formula
