// The formulas that ship with the program. Thread-safe.
#pragma once

#include <string_view>
#include <vector>

#include "formula/formula.h"

namespace fw::formula {

// The constants and functions that every formula can use.
const Ast& prelude();

// In alphabetical order.
std::vector<std::string_view> builtin_names();

// Null if there is none. Each is compiled when it is first asked for.
const Formula* find_builtin(std::string_view name);

}  // namespace fw::formula
