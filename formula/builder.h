// Builds a Program, folding constants and sharing repeated work as it goes.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "formula/program.h"

namespace fw::formula {

class Builder {
 public:
  ValueId constant(double value);
  ValueId input(std::size_t index);
  ValueId uniform(std::size_t index);
  // A uniform whose value is known now. It enters the code only through known_value().
  ValueId known_uniform(std::size_t index, double value);
  ValueId apply(Op op, ValueId a = 0, ValueId b = 0, ValueId c = 0);

  // (x * factor, y * factor), with one multiplication less if x and y have a factor in common.
  std::array<ValueId, 2> scale(ValueId x, ValueId y, ValueId factor);

  // Returns one loop variable for each initial value. After end_loop they hold their last values,
  // and nothing else made inside the loop may be used.
  std::vector<ValueId> begin_loop(std::size_t most_trips, const std::vector<ValueId>& initial);
  void end_loop(const std::vector<ValueId>& next, ValueId repeat);

  [[nodiscard]] std::optional<double> constant_value(ValueId id) const;
  // Also of values that follow from known uniforms. A program that depends on the answer must be built
  // again when they change.
  [[nodiscard]] std::optional<double> known_value(ValueId id) const { return facts_[id].value; }
  [[nodiscard]] std::size_t size() const { return code_.size(); }
  // Operations per point if every loop runs to its limit.
  [[nodiscard]] double work() const { return work_; }

  // The program that computes `outputs`, without whatever they do not need.
  [[nodiscard]] Program finish(const std::vector<ValueId>& outputs) const;

 private:
  using Key = std::tuple<Op, std::array<ValueId, 3>, std::uint64_t>;
  struct Facts {
    bool varies = false;
    bool never_negative = false;
    std::optional<double> value{};
  };
  struct Quotient {
    ValueId numerator, denominator, reciprocal;
  };

  ValueId append(const Instruction& step);
  ValueId share(const Instruction& step);
  std::optional<ValueId> simplify(Op op, ValueId a, ValueId b, ValueId c);
  std::optional<ValueId> simplify_logic(Op op, ValueId a, ValueId b, ValueId c);
  std::optional<ValueId> gather_factors(ValueId a, ValueId b);
  ValueId divide(ValueId numerator, ValueId denominator);
  ValueId refine(ValueId value);
  [[nodiscard]] Facts facts_about(const Instruction& step) const;
  [[nodiscard]] bool is(ValueId id, double value) const { return constant_value(id) == value; }

  std::vector<Instruction> code_;
  std::vector<Facts> facts_;
  std::map<Key, ValueId> known_;
  std::map<ValueId, Quotient> quotients_;
  std::vector<ValueId> open_loops_;
  double work_ = 0;
};

}  // namespace fw::formula
