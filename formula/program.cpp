#include "formula/program.h"

#include <algorithm>

namespace fw::formula {
namespace {

bool reads(const Program& program, Op source, std::size_t index) {
  return std::ranges::any_of(
      program.code, [&](const Instruction& step) { return step.op == source && step.index() == index; });
}

}  // namespace

bool Program::reads_input(std::size_t index) const { return reads(*this, Op::Input, index); }
bool Program::reads_uniform(std::size_t index) const { return reads(*this, Op::Uniform, index); }

std::vector<ValueId> Program::carries_of(ValueId loop_begin) const {
  std::vector<ValueId> carries;
  for (ValueId id = loop_begin + 1; code[id].op == Op::Carry; ++id) carries.push_back(id);
  return carries;
}

}  // namespace fw::formula
