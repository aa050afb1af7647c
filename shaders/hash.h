// Integer hashing, which every back end must agree on.
#pragma once

#include "shaders/portable.h"

namespace fw {

// Chris Wellons's "lowbias32" (public domain).
constexpr u32 kMixFirst = 0x7feb352dU;
constexpr u32 kMixSecond = 0x846ca68bU;
constexpr u32 kGoldenRatio = 0x9e3779b9U;  // 2^32 / phi

FW_SHARED u32 mix_bits(u32 bits) {
  bits = (bits ^ (bits >> 16)) * kMixFirst;
  bits = (bits ^ (bits >> 15)) * kMixSecond;
  return bits ^ (bits >> 16);
}

FW_SHARED u32 mix_bits(u32 first, u32 second) { return mix_bits(mix_bits(first + kGoldenRatio) ^ second); }

// The top 23 bits as a number in [0, 1).
FW_SHARED float unit_from(u32 bits) { return float_from(0x3f800000U | (bits >> 9)) - 1.0F; }

FW_SHARED float hash_to_unit(float a, float b) {
  // Zero and minus zero are the same lattice point.
  return unit_from(mix_bits(a == 0 ? 0 : bits_of(a), b == 0 ? 0 : bits_of(b)));
}

}  // namespace fw
