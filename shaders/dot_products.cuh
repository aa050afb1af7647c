// Each multiplies parts of `a` by the low bytes of `b`, and adds those up with `c`. NVRTC 12.0 lacks the
// intrinsics for them.
#pragma once

#include "shaders/portable.h"

namespace fw {

FW_SHARED int dot_halves(int a, int b, int c) {
  int sum;
  asm volatile("dp2a.lo.s32.s32 %0, %1, %2, %3;" : "=r"(sum) : "r"(a), "r"(b), "r"(c));
  return sum;
}

FW_SHARED u32 dot_halves(u32 a, u32 b, u32 c) {
  u32 sum;
  asm volatile("dp2a.lo.u32.u32 %0, %1, %2, %3;" : "=r"(sum) : "r"(a), "r"(b), "r"(c));
  return sum;
}

FW_SHARED u32 dot_bytes(u32 a, u32 b, u32 c) {
  u32 sum;
  asm volatile("dp4a.u32.u32 %0, %1, %2, %3;" : "=r"(sum) : "r"(a), "r"(b), "r"(c));
  return sum;
}

}  // namespace fw
