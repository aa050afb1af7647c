// Seeded chance that is the same with every standard library, whose distributions are not.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>

#include "flame/flame.h"

namespace fw::flame {

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  double between(double low, double high) { return low + (high - low) * std::ldexp(engine_() >> 11, -53); }
  double within(double reach) { return between(-reach, reach); }
  // Both ends are included.
  int whole(int low, int high) { return low + static_cast<int>(engine_() % (high - low + 1)); }
  bool chance(double probability) { return between(0, 1) < probability; }
  double sign() { return chance(0.5) ? 1 : -1; }
  double angle() { return within(std::numbers::pi); }
  Vec2 offset(double reach) { return {within(reach), within(reach)}; }

  template <class Range>
  auto pick(const Range& range) {
    return *(std::begin(range) + engine_() % std::size(range));
  }
  template <class Item>
  Item pick(std::initializer_list<Item> items) {
    return pick<std::initializer_list<Item>>(items);
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace fw::flame
