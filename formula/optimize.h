// Whole-program rewrites.
#pragma once

#include <functional>
#include <span>

#include "formula/builder.h"

namespace fw::formula {

// Drops the instructions, and whole loops, that no output depends on.
Program prune(const Program& program);

// `setup` runs once, on the original uniforms. Its outputs are the uniforms of `body`.
struct HoistedProgram {
  Program setup;
  Program body;
};
HoistedProgram hoist(const Program& program);

// Does the program's work in `builder`, on the values given or else its own inputs, and returns its outputs.
std::vector<ValueId> replay(const Program& program, Builder& builder, std::span<const ValueId> inputs,
                            const std::function<ValueId(std::size_t)>& uniform);

// Turns the uniforms into constants and simplifies again.
Program specialize(const Program& program, std::span<const double> uniforms);

}  // namespace fw::formula
