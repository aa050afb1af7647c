// What generated formula code calls. It defines FW_PRECISE first.
#pragma once

#include "shaders/arctangent.h"
#include "shaders/hash.h"

namespace fw {

#if FW_PRECISE
using Real = double;
#else
using Real = float;
#endif

// One multiply-add a draw. Only the high bits are used, and streams differ in their increments.
struct Random {
  u32 state;
  u32 increment;  // odd

  FW_SHARED u32 bits() { return state = state * 747796405U + increment; }
  FW_SHARED float next() { return unit_from(bits()); }
};

// Given a plain ?: on a parameter, the compiler copies all the code that follows for each outcome.
FW_SHARED float choose(bool condition, float chosen, float otherwise) {
  float result;
  asm("{ .reg .pred p; setp.ne.u32 p, %1, 0; selp.f32 %0, %2, %3, p; }"
      : "=f"(result)
      : "r"(static_cast<u32>(condition)), "f"(chosen), "f"(otherwise));
  return result;
}

FW_SHARED double choose(bool condition, double chosen, double otherwise) {
  return condition ? chosen : otherwise;
}

FW_SHARED float larger_or_nan(float a, float b) {
#if __CUDA_ARCH__ >= 800
  float larger;
  asm("max.NaN.f32 %0, %1, %2;" : "=f"(larger) : "f"(a), "f"(b));
  return larger;
#else
  return a > b || a != a ? a : b;
#endif
}

// About half the instructions of atan2f.
FW_SHARED float arctangent(float y, float x) {
  const bool steep = fabsf(y) > fabsf(x);
  const float t =
      fminf(fabsf(x), fabsf(y)) / (larger_or_nan(fabsf(x), fabsf(y)) + 1.2e-38F);  // 0 at the origin
  const float square = t * t;
  constexpr float kTerms[] = {FW_ARCTANGENT_TERMS};
  float sum = kTerms[0];
#pragma unroll
  for (int term = 1; term < sizeof kTerms / sizeof(float); ++term) sum = fmaf(sum, square, kTerms[term]);
  float angle = fmaf(sum, square * t, t);
  if (steep) angle = 1.57079633F - angle;
  if (x < 0) angle = 3.14159265F - angle;
  return y < 0 ? -angle : angle;
}

FW_SHARED double arctangent(double y, double x) { return atan2(y + 0.0, x + 0.0); }

}  // namespace fw
