#include <cmath>

#include <complex>

#include "flame/dice.h"
#include "formula/evaluator.h"
#include "tests/support.h"

namespace fw::test {
namespace {

using formula::Op;

// Every mix of awkward and ordinary numbers. The count leaves a partial batch.
std::vector<render::FormulaInput> operand_triples() {
  const std::vector<float> values = {0,    -0.0F, 1,   -1,       0.5F,      -2.5F, 3.5F,  0.001F,
                                     7.3F, -41,   200, INFINITY, -INFINITY, NAN,   1e-20F};
  std::vector<render::FormulaInput> triples;
  for (const float a : values) {
    for (const float b : values) {
      for (const float c : {0.0F, -1.5F, NAN}) triples.push_back({a, b, c, 0});
    }
  }
  return triples;
}

bool agrees(float found, double exact, double tolerance) {
  const auto expected = static_cast<float>(exact);
  if (!std::isfinite(expected)) return std::isnan(expected) ? std::isnan(found) : found == expected;
  return std::abs(found - expected) <= tolerance * (1 + std::abs(expected));
}

BACKEND_TEST("every operation agrees with its scalar meaning, at zeros, infinities and NaN too") {
  const std::vector<render::FormulaInput> triples = operand_triples();
  for (const formula::Operation& operation : formula::operations()) {
    if (operation.scalar == nullptr) continue;
    formula::Builder builder;
    std::array<formula::ValueId, 3> operands = {builder.input(0), builder.input(1), builder.input(2)};
    const int conditions = operation.op == Op::Select                      ? 1
                           : operation.operand == formula::Type::Condition ? operation.arity
                                                                           : 0;
    for (int operand = 0; operand < conditions; ++operand)
      operands[operand] = builder.apply(Op::Less, builder.constant(0), operands[operand]);
    const formula::ValueId result = builder.apply(operation.op, operands[0], operands[1], operands[2]);
    const auto results = backend.evaluate(builder.finish(std::vector(5, result)), {}, triples, 0);
    for (std::size_t index = 0; index < triples.size(); ++index) {
      std::array<double, 3> given = {triples[index][0], triples[index][1], triples[index][2]};
      for (int operand = 0; operand < conditions; ++operand) given[operand] = given[operand] > 0 ? 1 : 0;
      // The quick arctangent divides the two, and so has no angle for two infinities.
      if (operation.op == Op::Atan2 && std::isinf(given[0]) && std::isinf(given[1])) continue;
      const bool is_angle = operation.op == Op::Sin || operation.op == Op::Cos;
      INFO(std::string(operation.name), " of ", given[0], ", ", given[1], ", ", given[2], " gave ",
           results[index][0]);
      REQUIRE(agrees(results[index][0], operation.scalar(given[0], given[1], given[2]),
                     is_angle ? 1e-6 * (2 + std::abs(given[0])) : 2e-6));
    }
  }
}

// A loop, a branch and an early return, in both languages. It is continuous where they switch.
constexpr const char* kShrunk = R"(function shrunk(a, b) {
  let s = a
  for k in 0..3 { if s > 1 { s = 1 + (s - 1) / 2 } else { s = min(s, 1) } }
  if b < 0 { return s }
  return s + b / 4
}
)";
double shrunk(double a, double b) { return (a > 1 ? 1 + (a - 1) / 8 : a) + std::max(b, 0.0) / 4; }

// Smooth and bounded, so that rounding cannot grow.
std::string random_expression(flame::Dice& dice, int depth, double x, double y, double& value) {
  if (depth == 0) {
    const int leaf = dice.whole(0, 5);
    value = std::array{x, y, 0.0, 1.0, -1.0, 0.75}[leaf];
    return std::array{"x", "y", "0", "1", "(-1)", "0.75"}[leaf];
  }
  double a = 0;
  double b = 0;
  const std::string first = random_expression(dice, depth - 1, x, y, a);
  const std::string second = random_expression(dice, dice.whole(0, depth - 1), x, y, b);
  const std::vector<std::pair<std::string, double>> forms = {
      {first + " + " + second, a + b},
      {first + " - " + second, a - b},
      {first + " * " + second, a * b},
      {"-" + first + " * 0.5 + 0.25 * " + second, -a / 2 + b / 4},
      {first + " / (2 + " + second + "^2)", a / (2 + b * b)},
      {"sin(" + first + ") * cos(" + first + ")", std::sin(a) * std::cos(a)},
      {first + " < " + second + " ? " + first + " : " + second, std::min(a, b)},
      {"shrunk(" + first + ", " + second + ")", shrunk(a, b)},
      {"im(exp((0.1 * sin(" + first + "), " + second + " / 64)) * (1, 2))",
       (std::exp(std::complex(0.1 * std::sin(a), b / 64)) * std::complex(1.0, 2.0)).imag()},
      {"hypot(" + first + ", 1) - abs(" + second + ")", std::hypot(a, 1) - std::abs(b)}};
  const auto form = dice.pick(forms);
  value = form.second;
  return "(" + form.first + ")";
}

BACKEND_TEST("random formulas keep their meaning through folding, fusing and hoisting") {
  flame::Dice dice(11);
  for (int trial = 0; trial < 40; ++trial) {
    const render::FormulaInput point = {static_cast<float>(dice.within(1.5)),
                                        static_cast<float>(dice.within(1.5))};
    std::array<double, 2> expected{};
    std::string source = kShrunk + ("(" + random_expression(dice, 4, point[0], point[1], expected[0]));
    source += ", " + random_expression(dice, 4, point[0], point[1], expected[1]) + ")";
    CAPTURE(source);
    const auto formula = std::get<formula::Formula>(formula::Formula::compile(
        source, trial % 2 == 0 ? formula::Literals::Fixed : formula::Literals::Adjustable));
    const std::vector<double> exact = evaluate(
        formula.program(), std::vector<double>(point.begin(), point.end()), formula.initial_uniforms());
    const render::FormulaOutput quick =
        backend.evaluate(formula.program(), formula.initial_uniforms(), {&point, 1}, 0)[0];
    for (const int axis : {0, 1}) {
      CHECK(exact[axis] == Approx(expected[axis]).epsilon(1e-12));
      CHECK(agrees(quick[axis], expected[axis], 2e-5));
    }
  }
}

}  // namespace
}  // namespace fw::test
