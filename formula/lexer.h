// Splits formula text into tokens.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "formula/diagnostic.h"

namespace fw::formula {

struct Token {
  enum class Kind { Number, Name, Symbol, LineEnd, End };  // keywords are symbols
  Kind kind;
  std::string_view text;  // a view of the source
  Location location;
  double number = 0;
};

std::span<const std::string_view> keywords();

// Line ends inside round brackets are dropped. Throws Diagnostic.
std::vector<Token> tokenize(std::string_view source);

}  // namespace fw::formula
