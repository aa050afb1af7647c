// Mistakes in formulas, and where they are.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fw::formula {

struct Location {
  int line = 1;
  int column = 1;  // in characters
};

// Thrown inside the compiler; Formula::compile returns it as a value.
struct Diagnostic {
  Location location;
  std::string message;

  [[nodiscard]] std::string to_string() const;  // "3:9: unknown name ..."
};

// "; did you mean 'radius'?" if one of `candidates` is a likely fix for `typed`, and otherwise "".
std::string suggestion(std::string_view typed, const std::vector<std::string_view>& candidates);

}  // namespace fw::formula
