// Vector maths with the scalar operations' results at zeros, infinities and NaN. Highway includes this
// once for each instruction set.
#if defined(FW_FORMULA_SIMD_MATH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FW_FORMULA_SIMD_MATH_INL_H
#undef FW_FORMULA_SIMD_MATH_INL_H
#else
#define FW_FORMULA_SIMD_MATH_INL_H
#endif

#include <hwy/highway.h>

#include <limits>
#include <numbers>

#include "formula/interpreter.h"
#include "shaders/arctangent.h"
#include "shaders/hash.h"

HWY_BEFORE_NAMESPACE();
namespace fw::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, formula::kGranule>;
using BitsTag = hn::RebindToUnsigned<FloatTag>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Bits = hn::Vec<BitsTag>;

constexpr FloatTag kFloats;
constexpr BitsTag kBits;
constexpr IntTag kInts;
constexpr std::size_t kLanes = hn::MaxLanes(kFloats);
constexpr float kInfinity = std::numeric_limits<float>::infinity();

HWY_INLINE Floats splat(float value) { return hn::Set(kFloats, value); }
HWY_INLINE Bits splat_bits(u32 value) { return hn::Set(kBits, value); }
HWY_INLINE Floats load(const float* from) { return hn::LoadU(kFloats, from); }
HWY_INLINE void store(Floats value, float* to) { hn::StoreU(value, kFloats, to); }
HWY_INLINE Floats truth(hn::Mask<FloatTag> mask) { return hn::IfThenElseZero(mask, splat(1)); }
HWY_INLINE hn::Mask<FloatTag> is_zero(Floats value) { return hn::Eq(value, splat(0)); }

HWY_INLINE Floats unit_from(Bits bits) {
  return hn::Sub(hn::BitCast(kFloats, hn::Or(hn::ShiftRight<9>(bits), splat_bits(0x3f800000U))), splat(1));
}

HWY_INLINE Bits mix_bits(Bits bits) {
  bits = hn::Mul(hn::Xor(bits, hn::ShiftRight<16>(bits)), splat_bits(kMixFirst));
  bits = hn::Mul(hn::Xor(bits, hn::ShiftRight<15>(bits)), splat_bits(kMixSecond));
  return hn::Xor(bits, hn::ShiftRight<16>(bits));
}

HWY_INLINE Floats hash_to_unit(Floats a, Floats b) {
  const Bits first = hn::BitCast(kBits, hn::IfThenZeroElse(is_zero(a), a));
  const Bits second = hn::BitCast(kBits, hn::IfThenZeroElse(is_zero(b), b));
  return unit_from(mix_bits(hn::Xor(mix_bits(hn::Add(first, splat_bits(kGoldenRatio))), second)));
}

// Holds a RandomLanes in registers while it lives.
class RandomVectors {
 public:
  HWY_INLINE explicit RandomVectors(formula::RandomLanes& lanes)
      : lanes_(lanes), a_(fetch(0)), b_(fetch(1)), c_(fetch(2)), d_(fetch(3)) {}
  RandomVectors(const RandomVectors&) = delete;
  RandomVectors& operator=(const RandomVectors&) = delete;
  HWY_INLINE ~RandomVectors() {
    hn::Store(a_, kBits, lanes_.state[0].data());
    hn::Store(b_, kBits, lanes_.state[1].data());
    hn::Store(c_, kBits, lanes_.state[2].data());
    hn::Store(d_, kBits, lanes_.state[3].data());
  }

  HWY_INLINE Bits bits() {
    const Bits result = hn::Add(a_, d_);
    const Bits shifted = hn::ShiftLeft<9>(b_);
    c_ = hn::Xor(c_, a_);
    d_ = hn::Xor(d_, b_);
    b_ = hn::Xor(b_, c_);
    a_ = hn::Xor(a_, d_);
    c_ = hn::Xor(c_, shifted);
    d_ = hn::RotateRight<21>(d_);
    return result;
  }
  HWY_INLINE Floats unit() { return unit_from(bits()); }

 private:
  [[nodiscard]] HWY_INLINE Bits fetch(std::size_t word) const {
    return hn::Load(kBits, lanes_.state[word].data());
  }

  formula::RandomLanes& lanes_;
  Bits a_, b_, c_, d_;
};

// The terms are minimax fits, highest power first. Highway's own functions go wild outside their
// stated ranges, which formulas leave all the time.
template <std::size_t kCount>
HWY_INLINE Floats polynomial(Floats x, const std::array<float, kCount>& terms) {
  Floats sum = splat(terms[0]);
  for (std::size_t term = 1; term < kCount; ++term) sum = hn::MulAdd(sum, x, splat(terms[term]));
  return sum;
}

// Added to a small number, this rounds it and leaves it in the low bits.
constexpr float kRounder = 0x1.8p23F;

// An angle as whole half turns, of which only the sign matters, and the rest.
struct HalfTurns {
  HWY_INLINE explicit HalfTurns(Floats angle) {
    constexpr float kTau = 2 * std::numbers::pi_v<float>;
    const auto is_small = hn::Lt(hn::Abs(angle), splat(100'000));
    if (HWY_UNLIKELY(!hn::AllTrue(kFloats, is_small))) {
      // A float this large has lost most of its angle anyway.
      const Floats turns = hn::Mul(angle, splat(1 / kTau));
      angle = hn::IfThenElse(is_small, angle, hn::Mul(hn::Sub(turns, hn::Round(turns)), splat(kTau)));
    }
    const Floats rounded = hn::MulAdd(angle, splat(2 / kTau), splat(kRounder));
    const Floats count = hn::Sub(rounded, splat(kRounder));
    sign = hn::BitCast(kFloats, hn::ShiftLeft<31>(hn::BitCast(kBits, rounded)));
    // Pi in two parts, the first so short that its multiples are exact.
    rest = hn::NegMulAdd(count, splat(9.67653590e-4F), hn::NegMulAdd(count, splat(3.140625F), angle));
    square = hn::Mul(rest, rest);
  }

  [[nodiscard]] HWY_INLINE Floats sine() const {
    const Floats tail =
        polynomial(square, std::array{2.60004853e-06F, -0.000198066124F, 0.00833301725F, -0.166666571F});
    return hn::Xor(hn::MulAdd(tail, hn::Mul(square, rest), rest), sign);
  }
  [[nodiscard]] HWY_INLINE Floats cosine() const {
    const Floats tail =
        polynomial(square, std::array{2.31943115e-05F, -0.00138559241F, 0.0416639891F, -0.499999323F});
    return hn::Xor(hn::MulAdd(tail, square, splat(1)), sign);
  }

  Floats sign, rest, square;
};

HWY_INLINE Floats power_of_two(Floats x) {
  const Floats rounded = hn::Add(x, splat(kRounder));
  const Floats part = hn::Sub(x, hn::Sub(rounded, splat(kRounder)));
  const Floats near_one = hn::MulAdd(
      polynomial(part, std::array{0.00132647273F, 0.00967151305F, 0.0555073375F, 0.240222421F, 0.693146978F}),
      part, splat(1));
  const Floats result = hn::BitCast(
      kFloats, hn::Add(hn::BitCast(kBits, near_one), hn::ShiftLeft<23>(hn::BitCast(kBits, rounded))));
  // Adding infinity keeps NaN, and overflows the rest.
  return hn::IfThenZeroElse(hn::Lt(x, splat(-125)),
                            hn::IfThenElse(hn::Lt(x, splat(128)), result, hn::Add(x, splat(kInfinity))));
}

HWY_INLINE Floats binary_logarithm(Floats x) {
  // The mantissa is taken from sqrt(1/2) to sqrt(2).
  const auto bits = hn::BitCast(kInts, x);
  const auto exponent = hn::ShiftRight<23>(hn::Sub(bits, hn::Set(kInts, 0x3f3504f3)));
  const Floats mantissa = hn::BitCast(kFloats, hn::Sub(bits, hn::ShiftLeft<23>(exponent)));
  const Floats s = hn::Div(hn::Sub(mantissa, splat(1)), hn::Add(mantissa, splat(1)));
  const Floats result =
      hn::MulAdd(polynomial(hn::Mul(s, s), std::array{0.595804677F, 0.96158768F, 2.88539043F}), s,
                 hn::ConvertTo(kFloats, exponent));
  const auto is_ordinary = hn::And(hn::Gt(x, splat(0)), hn::Lt(x, splat(kInfinity)));
  if (HWY_LIKELY(hn::AllTrue(kFloats, is_ordinary))) return result;
  // The square root is right for infinity, NaN and negative numbers.
  return hn::IfThenElse(is_ordinary, result, hn::IfThenElse(is_zero(x), splat(-kInfinity), hn::Sqrt(x)));
}

HWY_INLINE Floats arctangent(Floats y, Floats x) {
  constexpr float kPi = std::numbers::pi_v<float>;
  const Floats across = hn::Abs(x);
  const Floats up = hn::Abs(y);
  const auto steep = hn::Gt(up, across);
  const Floats low = hn::IfThenElse(steep, across, up);
  const Floats high = hn::IfThenElse(steep, up, across);
  const Floats t = hn::IfThenElse(is_zero(high), low, hn::Div(low, high));
  const Floats square = hn::Mul(t, t);
  Floats angle = hn::MulAdd(polynomial(square, std::array{FW_ARCTANGENT_TERMS}), hn::Mul(square, t), t);
  angle = hn::IfThenElse(steep, hn::Sub(splat(kPi / 2), angle), angle);
  angle = hn::IfThenElse(hn::Lt(x, splat(0)), hn::Sub(splat(kPi), angle), angle);
  return hn::IfThenElse(hn::Lt(y, splat(0)), hn::Neg(angle), angle);
}

// Like fmin and fmax, these ignore a NaN.
HWY_INLINE Floats smaller(Floats a, Floats b) {
  return hn::IfThenElse(hn::Or(hn::Lt(a, b), hn::IsNaN(b)), a, b);
}
HWY_INLINE Floats larger(Floats a, Floats b) {
  return hn::IfThenElse(hn::Or(hn::Gt(a, b), hn::IsNaN(b)), a, b);
}

}  // namespace fw::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
