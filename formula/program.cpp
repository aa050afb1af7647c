#include "formula/program.h"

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

}  // namespace fw::formula
