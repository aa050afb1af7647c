// From points to records in the block's queues, and from there to global memory. The generated
// source defines finish(), the final transform, before this.
#pragma once

#include "shaders/dot_products.cuh"
#include "shaders/point.cuh"

namespace fw {

// value * scale + offset, rounded down, for whole numbers below 2^24. Read as floats those are evenly
// spaced, so one multiply-add does it and the slow converter is left to the formulas.
FW_SHARED u32 scaled_whole(float value, u32 scale, u32 offset) {
  float whole;
  asm("fma.rz.f32 %0, %1, %2, %3;"
      : "=f"(whole)
      : "f"(value), "f"(float_from(scale)), "f"(float_from(offset)));
  return bits_of(whole);
}

FW_SHARED float saturated_fma(float a, float b, float c) {
  float result;
  asm("fma.rn.sat.f32 %0, %1, %2, %3;" : "=f"(result) : "f"(a), "f"(b), "f"(c));
  return result;
}

// Rounding at random is right on average.
struct Dither {
  u32 weight;
  float color;

  FW_SHARED static Dither from(u32 bits, const IterateArguments& arguments) {
    return {bits * kMixFirst >> 16, unit_from(bits) * arguments.color_dither + arguments.color_offset};
  }
};

// Without a branch. 16 times the queue's end and 4 times its fill make the slot's address.
FW_SHARED void store_if_room(int word, u32 queues_address, u32 record) {
  asm volatile("{ .reg .pred p; setp.lt.s32 p, %0, 0; @p st.shared.u32 [%1], %2; }"
               :
               : "r"(word), "r"(dot_halves(word, 0x0410, static_cast<int>(queues_address))), "r"(record)
               : "memory");
}

// What a thread needs at every step, worked out once.
struct Lane {
  FW_SHARED explicit Lane(const IterateArguments& arguments)
      : x0(float_from(kept(bits_of(arguments.projection.x0)))),
        y0(float_from(kept(bits_of(arguments.projection.y0)))),
        spare_byte(kept(arguments.spares_byte + 4 * (threadIdx.x % 32))),
        queues_byte(kept(arguments.queues_byte)),
        queues_address(kept(__cvta_generic_to_shared(&shared_at<u32>(arguments.queues_byte)))) {}

  float x0, y0;
  u32 spare_byte;
  u32 queues_byte;
  u32 queues_address;
};

// For the few samples whose queue was full.
FW_SHARED void add_directly(const IterateArguments& arguments, u32 quarters, u32 record, u32 word,
                            Lane lane) {
  if (word >= kQueueCrowded)
    atomicSub(&shared_at<u32>(quarters & arguments.bin_mask | lane.queues_byte), kQueueStep);
  const Bins& bins = arguments.bins;
  if (bins.cells == nullptr) return;
  const u32 color = bins.palette[color_of(record)];
  Cell& cell = bins.cells[bins.order.position(quarters / 4)];
#pragma unroll
  for (int channel = 0; channel < 4; ++channel)
    atomicAdd(&cell.channels[channel], (color >> 8 * channel & 0xff) * weight_of(record));
}

FW_SHARED void plot(const IterateArguments& arguments, const Point (&moved)[kPoints],
                    const bool (&ready)[kPoints], u32 fixed_weight, Dither dither, Lane lane,
                    Random& random) {
  const u32 weight = (fixed_weight + dither.weight) & 0xff0000;
  Point points[kPoints];
#pragma unroll
  for (int index = 0; index < kPoints; ++index) points[index] = moved[index];
  finish(points, random);
  if (FW_FINAL && __builtin_expect(arguments.final_chance < 1, 0)) {
#pragma unroll
    for (int index = 0; index < kPoints; ++index) {
      if (random.next() >= arguments.final_chance) points[index] = moved[index];
    }
    __syncwarp();
  }

  // All the atomics are sent before any answer is needed.
  const Projection& view = arguments.projection;
  const u32 width = weight != 0 ? bits_of(arguments.width) : 0;
  u32 quarters[kPoints];
  u32 words[kPoints];
#pragma unroll
  for (int index = 0; index < kPoints; ++index) {
    const Point& point = points[index];
    const float x = FW_PRECISE ? static_cast<float>(point.x - view.origin_x) : point.x;
    const float y = FW_PRECISE ? static_cast<float>(point.y - view.origin_y) : point.y;
    const float column = fmaf(x, view.xx, fmaf(y, view.xy, lane.x0));
    const float row = fmaf(x, view.yx, fmaf(y, view.yy, lane.y0));
    // As bits, negative numbers and NaN are large too.
    const bool lands =
        ready[index] & !point.hidden & (bits_of(column) < width) & (bits_of(row) < bits_of(arguments.height));
    quarters[index] = scaled_whole(row, 1, 0) * arguments.stride + scaled_whole(column, 4, 0);
    // A branch around the atomic would cost more than the atomic.
    const u32 byte = lands ? quarters[index] & arguments.bin_mask | lane.queues_byte : lane.spare_byte;
    words[index] = atomicAdd(&shared_at<u32>(byte), kQueueStep);
  }
  u32 records[kPoints];
  u32 lowest = words[0];
#pragma unroll
  for (int index = 0; index < kPoints; ++index) {
    const u32 weight_and_color =
        scaled_whole(saturated_fma(points[index].color, arguments.color_scale, dither.color), 0xffff, weight);
    records[index] = __byte_perm(quarters[index] * arguments.place_scale, weight_and_color, 0x3265);
    store_if_room(words[index], lane.queues_address, records[index]);
    lowest = min(lowest, words[index]);
  }
  if (__builtin_expect(__any_sync(~0U, lowest < kSpareStart), 0)) {
#pragma unroll
    for (int index = 0; index < kPoints; ++index) {
      if (words[index] < kSpareStart)
        add_directly(arguments, quarters[index], records[index], words[index], lane);
    }
  }
}

// Empties the queues, into a chunk of the records unless `chunk` is negative.
FW_SHARED void flush_queues(const IterateArguments& arguments, int chunk) {
  const Bins& bins = arguments.bins;
  u32* const words = &shared_at<u32>(arguments.queues_byte);
  uint4* const slots = reinterpret_cast<uint4*>(words + bins.order.bins());
  const u32 fours = bins.slots / 4;
  const u32 filler = filler_record(threadIdx.x);
  uint4* out = reinterpret_cast<uint4*>(bins.records) + chunk * fours + threadIdx.x;
  __syncthreads();
#pragma unroll 1
  for (int bin = threadIdx.x; bin < bins.order.bins(); bin += blockDim.x) {
    const u32 empty = bins.queue_words[bin];
    if (chunk >= 0) atomicAdd(&arguments.loads[bin], (words[bin] - empty) / kQueueStep);
    words[bin] = empty;
  }
  if (threadIdx.x < kSpareWords) shared_at<u32>(arguments.spares_byte + 4 * threadIdx.x) = kSpareStart;
#pragma unroll 4
  for (u32 index = threadIdx.x; index < fours; index += blockDim.x, out += blockDim.x) {
    if (chunk >= 0) __stcs(out, slots[index]);
    slots[index] = {filler, filler, filler, filler};
  }
  __syncthreads();
}

}  // namespace fw
