// A formula as it was written.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "formula/diagnostic.h"
#include "formula/operation.h"

namespace fw::formula {

struct Node {
  enum class Kind {
    Number,  // `number`, which is Ast::literals[`literal`]
    Name,    // `text`
    Call,    // `text`(children...), operators included
    Pair,    // (children[0], children[1])
    Part,    // children[0].`text`
    Choice,  // children[0] ? children[1] : children[2]
    Block,   // children, in order
    Let,     // let `text` = children[0]
    Assign,  // `text` = children[0]
    If,      // if children[0] children[1] else children[2]
    For,     // for `text` in children[0]..children[1] children[2], at most `number` times if not 0
    Return,  // children[0]
    Break,
    Hide,
  };
  Kind kind = Kind::Block;
  Location location{};
  std::string text{};
  std::vector<Node> children{};
  double number = 0;
  std::size_t literal = 0;
  int height = 1;

  // Looks at this node and all below it. Any text matches an empty one.
  [[nodiscard]] bool contains(Kind wanted, std::string_view wanted_text = {}) const {
    return (kind == wanted && (wanted_text.empty() || text == wanted_text)) ||
           std::ranges::any_of(children,
                               [&](const Node& child) { return child.contains(wanted, wanted_text); });
  }
};

struct Argument {
  std::string name;
  std::optional<Type> type;
};

struct Function {
  std::string name;
  Location location;
  std::vector<Argument> arguments;
  Node body;
};

// A number that the artist sets for each transform. The range only sizes its slider.
struct Parameter {
  std::string name;
  double initial = 0;
  double minimum = 0;
  double maximum = 0;
};

// Main variations are summed. Pre and post ones run one after another, before and after that sum.
enum class Phase { Pre, Main, Post };

struct Variation {
  std::string name;  // empty for a formula without a header
  std::vector<Parameter> parameters;
  bool weighted = true;  // whether the result is multiplied by the variation's weight
  Node body;
  Phase phase = Phase::Main;
};

struct Ast {
  std::vector<Node> constants;  // Let nodes
  std::vector<Function> functions;
  std::optional<Variation> variation;
  std::vector<double> literals;  // the numbers in expressions, in the order written
};

}  // namespace fw::formula
