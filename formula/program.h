// The intermediate form that both back ends run: a list of operations, each naming earlier results.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "formula/operation.h"

namespace fw::formula {

using ValueId = std::uint32_t;  // an index into Program::code

struct Instruction {
  Op op = Op::Constant;
  std::array<ValueId, 3> args{};
  double number = 0;  // a constant's value, an input's or uniform's index, or a loop's most trips

  [[nodiscard]] std::span<const ValueId> operands() const {
    return {args.data(), static_cast<std::size_t>(describe(op).arity)};
  }
  [[nodiscard]] std::size_t index() const { return static_cast<std::size_t>(number); }
};

// Branches have become selections, so loops are the only control flow. A loop's Carry instructions
// directly follow its LoopBegin.
struct Program {
  std::vector<Instruction> code;
  std::vector<ValueId> outputs;

  [[nodiscard]] bool reads_input(std::size_t index) const;
  [[nodiscard]] bool reads_uniform(std::size_t index) const;
  [[nodiscard]] std::vector<ValueId> carries_of(ValueId loop_begin) const;
};

}  // namespace fw::formula
