// Whole-program rewrites.
#pragma once

#include <span>

#include "formula/program.h"

namespace fw::formula {

// Drops the instructions, and whole loops, that no output depends on.
Program prune(const Program& program);

// `setup` runs once, on the original uniforms. Its outputs are the uniforms of `body`.
struct HoistedProgram {
  Program setup;
  Program body;
};
HoistedProgram hoist(const Program& program);

// Turns the uniforms into constants and simplifies again.
Program specialize(const Program& program, std::span<const double> uniforms);

}  // namespace fw::formula
