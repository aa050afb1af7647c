#include "formula/lower.h"

#include <algorithm>

#include "formula/lowering.h"

namespace fw::formula {
namespace {

std::optional<Diagnostic> mistake_in(const Ast& ast, const Function& function, Type untyped) {
  Builder builder;
  Lowering lowering(builder, ast);
  std::vector<Value> arguments;
  arguments.reserve(function.arguments.size());
  for (const Argument& argument : function.arguments) {
    arguments.push_back(lowering.unknown(argument.type.value_or(untyped)));
  }
  try {
    lowering.inline_function(ast, function, arguments);
  } catch (const Diagnostic& diagnostic) {
    return diagnostic;
  }
  return std::nullopt;
}

}  // namespace

VariationOutputs lower(const Formula& formula, Builder& builder, const VariationInputs& inputs) {
  return Lowering(builder, formula.ast()).variation(formula, inputs);
}

void check_functions(const Formula& formula) {
  const Ast& ast = formula.ast();
  for (const Function& function : ast.functions) {
    const bool checked_by_a_caller =
        formula.variation().body.contains(Node::Kind::Call, function.name) ||
        std::ranges::any_of(ast.functions, [&](const Function& other) {
          return &other != &function && other.body.contains(Node::Kind::Call, function.name);
        });
    if (checked_by_a_caller) continue;
    const std::optional<Diagnostic> mistake = mistake_in(ast, function, Type::Real);
    if (mistake && mistake_in(ast, function, Type::Complex)) throw Diagnostic(*mistake);
  }
}

}  // namespace fw::formula
