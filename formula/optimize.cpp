#include "formula/optimize.h"

#include <algorithm>

#include "formula/builder.h"

namespace fw::formula {
namespace {

std::vector<bool> needed_instructions(const Program& program) {
  // A needed Carry needs its LoopBegin, which needs its LoopEnd.
  std::vector<ValueId> partner(program.code.size());
  std::vector<ValueId> open_loops;
  for (ValueId id = 0; id < program.code.size(); ++id) {
    const Op op = program.code[id].op;
    if (op == Op::LoopBegin) open_loops.push_back(id);
    if (op == Op::Carry) partner[id] = open_loops.back();
    if (op == Op::LoopEnd) {
      partner[open_loops.back()] = id;
      open_loops.pop_back();
    }
  }
  std::vector<bool> needed(program.code.size());
  std::vector<ValueId> pending = program.outputs;
  while (!pending.empty()) {
    const ValueId id = pending.back();
    pending.pop_back();
    if (needed[id]) continue;
    needed[id] = true;
    const Instruction& step = program.code[id];
    for (const ValueId operand : step.operands()) pending.push_back(operand);
    if (step.op == Op::Carry || step.op == Op::LoopBegin) pending.push_back(partner[id]);
  }
  return needed;
}

}  // namespace

Program prune(const Program& program) {
  const std::vector<bool> needed = needed_instructions(program);
  Program pruned;
  std::vector<ValueId> renamed(program.code.size());
  for (ValueId id = 0; id < program.code.size(); ++id) {
    if (!needed[id]) continue;
    renamed[id] = static_cast<ValueId>(pruned.code.size());
    pruned.code.push_back(program.code[id]);
  }
  for (Instruction& step : pruned.code) {
    for (std::size_t operand = 0; operand < step.operands().size(); ++operand) {
      step.args[operand] = renamed[step.args[operand]];
    }
  }
  for (const ValueId output : program.outputs) pruned.outputs.push_back(renamed[output]);
  return pruned;
}

HoistedProgram hoist(const Program& program) {
  std::vector<bool> is_uniform(program.code.size());
  Program body = program;
  for (ValueId id = 0; id < program.code.size(); ++id) {
    const Instruction& step = program.code[id];
    const bool follows_from_uniforms =
        describe(step.op).scalar != nullptr && std::ranges::all_of(step.operands(), [&](ValueId operand) {
          return is_uniform[operand] || program.code[operand].op == Op::Constant;
        });
    is_uniform[id] = step.op == Op::Uniform || follows_from_uniforms;
    if (is_uniform[id]) body.code[id] = {Op::Uniform, {}, static_cast<double>(id)};
  }
  body = prune(body);
  Program setup{program.code, {}};
  for (Instruction& step : body.code) {
    if (step.op != Op::Uniform) continue;
    setup.outputs.push_back(static_cast<ValueId>(step.index()));
    step.number = static_cast<double>(setup.outputs.size() - 1);
  }
  return {prune(setup), std::move(body)};
}

std::vector<ValueId> replay(const Program& program, Builder& builder, std::span<const ValueId> inputs,
                            const std::function<ValueId(std::size_t)>& uniform) {
  std::vector<ValueId> renamed(program.code.size());
  std::vector<std::vector<ValueId>> open_loops;
  const auto carried = [&](std::size_t operand) {
    std::vector<ValueId> values;
    for (const ValueId carry : open_loops.back())
      values.push_back(renamed[program.code[carry].args[operand]]);
    return values;
  };
  for (ValueId id = 0; id < program.code.size(); ++id) {
    const Instruction& step = program.code[id];
    const auto [a, b, c] = step.args;
    switch (step.op) {
      case Op::Constant: renamed[id] = builder.constant(step.number); break;
      case Op::Uniform: renamed[id] = uniform(step.index()); break;
      case Op::Input:
        renamed[id] = inputs.empty() ? builder.input(step.index()) : inputs[step.index()];
        break;
      case Op::Carry: break;
      case Op::LoopBegin:
        open_loops.push_back(program.carries_of(id));
        std::ranges::copy(builder.begin_loop(step.index(), carried(0)), renamed.begin() + id + 1);
        break;
      case Op::LoopEnd:
        builder.end_loop(carried(1), renamed[a]);
        open_loops.pop_back();
        break;
      default: renamed[id] = builder.apply(step.op, renamed[a], renamed[b], renamed[c]);
    }
  }
  std::vector<ValueId> outputs;
  outputs.reserve(program.outputs.size());
  for (const ValueId output : program.outputs) outputs.push_back(renamed[output]);
  return outputs;
}

Program specialize(const Program& program, std::span<const double> uniforms) {
  Builder builder;
  return builder.finish(
      replay(program, builder, {}, [&](std::size_t index) { return builder.constant(uniforms[index]); }));
}

}  // namespace fw::formula
