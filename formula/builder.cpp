#include "formula/builder.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "formula/optimize.h"

namespace fw::formula {

ValueId Builder::constant(double value) { return share({Op::Constant, {}, value}); }

ValueId Builder::input(std::size_t index) { return share({Op::Input, {}, static_cast<double>(index)}); }

ValueId Builder::uniform(std::size_t index) { return share({Op::Uniform, {}, static_cast<double>(index)}); }

ValueId Builder::known_uniform(std::size_t index, double value) {
  const ValueId id = uniform(index);
  facts_[id].value = value;
  return id;
}

std::optional<double> Builder::constant_value(ValueId id) const {
  return code_[id].op == Op::Constant ? std::optional(code_[id].number) : std::nullopt;
}

ValueId Builder::apply(Op op, ValueId a, ValueId b, ValueId c) {
  if (op == Op::Random) return append({op});
  const Operation& operation = describe(op);
  if (operation.commutative && (constant_value(a) || (b < a && !constant_value(b)))) std::swap(a, b);
  const Instruction step{op, {a, operation.arity > 1 ? b : 0, operation.arity > 2 ? c : 0}};
  if (std::ranges::all_of(step.operands(), [&](ValueId id) { return constant_value(id).has_value(); })) {
    const auto number = [&](std::size_t operand) { return code_[step.args[operand]].number; };
    return constant(operation.scalar(number(0), number(1), number(2)));
  }
  if (const auto simpler = simplify(op, a, b, c)) return *simpler;
  return share(step);
}

std::array<ValueId, 2> Builder::scale(ValueId x, ValueId y, ValueId factor) {
  const Instruction first = code_[x];
  const Instruction second = code_[y];
  for (int pairing = 0; pairing < 4 && first.op == Op::Multiply && second.op == Op::Multiply; ++pairing) {
    if (first.args[pairing / 2] != second.args[pairing % 2]) continue;
    const ValueId common = apply(Op::Multiply, first.args[pairing / 2], factor);
    return {apply(Op::Multiply, first.args[1 - pairing / 2], common),
            apply(Op::Multiply, second.args[1 - pairing % 2], common)};
  }
  return {apply(Op::Multiply, x, factor), apply(Op::Multiply, y, factor)};
}

// A commutative operation's constant operand is `b`.
std::optional<ValueId> Builder::simplify(Op op, ValueId a, ValueId b, ValueId c) {
  switch (op) {
    case Op::Add:
      if (is(b, 0)) return a;
      if (code_[b].op == Op::Negate) return apply(Op::Subtract, a, code_[b].args[0]);
      if (code_[a].op == Op::Negate) return apply(Op::Subtract, b, code_[a].args[0]);
      break;
    case Op::Subtract:
      if (is(b, 0)) return a;
      if (code_[b].op == Op::Negate) return apply(Op::Add, a, code_[b].args[0]);
      break;
    case Op::Multiply:
      if (is(b, 1)) return a;
      if (is(b, -1)) return apply(Op::Negate, a);
      // Anything but an input might be infinite, and then the product is not zero.
      if (is(b, 0) && (code_[a].op == Op::Input || code_[a].op == Op::Random)) return b;
      return gather_factors(a, b);
    case Op::MultiplyAdd:
      if (is(b, 0) && code_[a].op == Op::Input) return c;
      if (is(b, 1) && is(c, 0)) return a;
      break;
    case Op::Divide:
      if (!is(a, 1) && (facts_[a].varies || facts_[b].varies)) return divide(a, b);
      break;
    case Op::Negate:
      if (code_[a].op == Op::Negate) return code_[a].args[0];
      break;
    case Op::Abs:
      if (facts_[a].never_negative) return a;
      break;
    case Op::Log2:
      if (code_[a].op == Op::Sqrt)
        return apply(Op::Multiply, apply(Op::Log2, code_[a].args[0]), constant(0.5));
      break;
    case Op::Floor:
    case Op::Trunc:
      if (quotients_.contains(a)) return share({op, {refine(a)}});
      break;
    default: return simplify_logic(op, a, b, c);
  }
  return std::nullopt;
}

std::optional<ValueId> Builder::simplify_logic(Op op, ValueId a, ValueId b, ValueId c) {
  switch (op) {
    case Op::Less:
      if (facts_[a].never_negative && is(b, 0)) return constant(0);
      break;
    case Op::And:
      if (is(b, 1) || a == b) return a;
      if (is(b, 0)) return b;
      break;
    case Op::Or:
      if (is(b, 0) || a == b) return a;
      if (is(b, 1)) return b;
      break;
    case Op::Not:
      if (code_[a].op == Op::Not) return code_[a].args[0];
      break;
    case Op::Select:
      if (constant_value(a)) return is(a, 0) ? c : b;
      if (b == c) return b;
      if (is(b, 1) && is(c, 0)) return a;
      if (is(b, 0) && is(c, 1)) return apply(Op::Not, a);
      if (code_[a].op == Op::Not) return apply(Op::Select, code_[a].args[0], c, b);
      if (code_[b].op == Op::Select && code_[b].args[0] == a) return apply(op, a, code_[b].args[1], c);
      break;
    default: break;
  }
  return std::nullopt;
}

// (point * k) * m becomes point * (k * m), where k * m can be hoisted.
std::optional<ValueId> Builder::gather_factors(ValueId a, ValueId b) {
  if (facts_[a].varies == facts_[b].varies) return std::nullopt;
  if (facts_[b].varies) std::swap(a, b);
  if (code_[a].op != Op::Multiply) return std::nullopt;
  ValueId varying = code_[a].args[0];
  ValueId fixed = code_[a].args[1];
  if (facts_[fixed].varies) std::swap(varying, fixed);
  if (facts_[fixed].varies) return std::nullopt;
  return apply(Op::Multiply, varying, apply(Op::Multiply, fixed, b));
}

// A reciprocal can be shared between quotients, and hoisted when the denominator is a parameter.
ValueId Builder::divide(ValueId numerator, ValueId denominator) {
  const ValueId reciprocal = apply(Op::Divide, constant(1), denominator);
  const ValueId product = apply(Op::Multiply, numerator, reciprocal);
  if (code_[product].op == Op::Multiply && product != numerator) {
    quotients_[product] = {numerator, denominator, reciprocal};
  }
  return product;
}

// One Newton step makes whole quotients exact, so that floor(41 / 41) is not 0.
ValueId Builder::refine(ValueId value) {
  const Quotient quotient = quotients_.at(value);
  const ValueId remainder =
      apply(Op::MultiplyAdd, value, apply(Op::Negate, quotient.denominator), quotient.numerator);
  return apply(Op::MultiplyAdd, remainder, quotient.reciprocal, value);
}

Builder::Facts Builder::facts_about(const Instruction& step) const {
  if (step.op == Op::Constant) return {false, step.number >= 0, step.number};
  if (step.op == Op::Uniform) return {};
  if (describe(step.op).scalar == nullptr) return {true, step.op == Op::Random};
  Facts facts;
  facts.varies = std::ranges::any_of(step.operands(), [&](ValueId id) { return facts_[id].varies; });
  const bool operands_never_negative =
      std::ranges::all_of(step.operands(), [&](ValueId id) { return facts_[id].never_negative; });
  facts.never_negative = step.op == Op::Abs || step.op == Op::Sqrt || step.op == Op::Exp2 ||
                         (step.op == Op::Multiply && step.args[0] == step.args[1]) ||
                         ((step.op == Op::Add || step.op == Op::Multiply) && operands_never_negative);
  if (std::ranges::all_of(step.operands(), [&](ValueId id) { return facts_[id].value.has_value(); })) {
    const auto operand = [&](std::size_t index) { return facts_[step.args[index]].value.value_or(0); };
    facts.value = describe(step.op).scalar(operand(0), operand(1), operand(2));
  }
  return facts;
}

ValueId Builder::append(const Instruction& step) {
  double trips = 1;
  for (const ValueId loop : open_loops_) trips *= code_[loop].number;
  work_ += trips;
  facts_.push_back(facts_about(step));
  code_.push_back(step);
  return static_cast<ValueId>(code_.size() - 1);
}

ValueId Builder::share(const Instruction& step) {
  const auto [entry, is_new] =
      known_.try_emplace({step.op, step.args, std::bit_cast<std::uint64_t>(step.number)});
  if (is_new) entry->second = append(step);
  return entry->second;
}

std::vector<ValueId> Builder::begin_loop(std::size_t most_trips, const std::vector<ValueId>& initial) {
  const ValueId begin = append({Op::LoopBegin, {}, static_cast<double>(most_trips)});
  std::vector<ValueId> carries;
  carries.reserve(initial.size());
  for (const ValueId value : initial) carries.push_back(append({Op::Carry, {value}}));
  open_loops_.push_back(begin);
  return carries;
}

void Builder::end_loop(const std::vector<ValueId>& next, ValueId repeat) {
  const ValueId begin = open_loops_.back();
  for (std::size_t carry = 0; carry < next.size(); ++carry) code_[begin + 1 + carry].args[1] = next[carry];
  append({Op::LoopEnd, {repeat}});
  open_loops_.pop_back();
  std::erase_if(known_, [&](const auto& entry) { return entry.second > begin; });
  std::erase_if(quotients_, [&](const auto& entry) { return entry.first > begin; });
}

Program Builder::finish(const std::vector<ValueId>& outputs) const { return prune({code_, outputs}); }

}  // namespace fw::formula
