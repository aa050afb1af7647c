// Programs as CUDA text. Only numbers and generated names reach it, never a user's words.
#pragma once

#include <string>
#include <string_view>

#include "formula/program.h"

namespace fw::jit {

// Defines `name(const Real* uniforms, const Real* in, Real* out, Random& random)`.
// It needs shaders/primitives.cuh.
std::string cuda_function(std::string_view name, const formula::Program& program);

}  // namespace fw::jit
