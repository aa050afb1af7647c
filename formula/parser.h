#pragma once

#include <string_view>

#include "formula/ast.h"

namespace fw::formula {

inline constexpr std::size_t kMostSourceBytes = std::size_t{64} * 1024;
inline constexpr int kMostNesting = 200;

// Throws Diagnostic.
Ast parse(std::string_view source);

}  // namespace fw::formula
