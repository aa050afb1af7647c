// The chaos game without xaos. A whole warp takes one transform, so nothing diverges, and after each
// step the eight warps of a team trade points. The warps draw from eight evenly spaced places in
// the chances, so each transform gets close to its exact share and points are no more alike than
// independent ones.
#pragma once

#include "shaders/plot.cuh"

namespace fw {

constexpr int kTeamWarps = kTeamThreads / 32;

class Walk {
 public:
  FW_SHARED explicit Walk(const IterateArguments& arguments)
      : arguments_(arguments),
        first_seat_(kept(own_seat())),
        barrier_(kept(threadIdx.x / kTeamThreads + 1)),
        lane_(arguments) {
    const u32 block_seed = mix_bits(arguments.seed, blockIdx.x);
    team_seed_ = kept(mix_bits(block_seed, barrier_));
    random_ = {thread_words(threadIdx.x).x, kept(block_seed | 1)};
    shuffle_ = thread_words(threadIdx.x).y;
    if (arguments.first_step == 0) {
      random_.state = mix_bits(~block_seed, threadIdx.x);
      shuffle_ = mix_bits(~team_seed_, threadIdx.x % 32) | 1;
#pragma unroll 1
      for (int layer = 0; layer < kPoints; ++layer) put_in_seat(first_seat_, layer, new_point(random_));
    }
    const Dither dither = Dither::from(block_seed + threadIdx.x * kGoldenRatio, arguments);
    dither_ = {kept(dither.weight), float_from(kept(bits_of(dither.color)))};
    __syncthreads();
  }

  FW_SHARED void save() const { thread_words(threadIdx.x) = {random_.state, shuffle_}; }

  FW_SHARED void run(int step, int end, u32& warm_up) {
#pragma unroll 1
    while (step < end) {
      // Each lane draws the warp's transform for one of the next steps.
      const u32 choices = draw(step + threadIdx.x % 32);
      const int steps = min(end - step, 32);
      step += steps;
      int lane = 0;
#pragma unroll 1
      do {
        take_step(__shfl_sync(~0U, choices, lane), warm_up);
      } while (++lane < steps);
    }
  }

 private:
  FW_SHARED u32 draw(int step) const {
    const u32 place =
        mix_bits(team_seed_ + step) / 2 + first_seat_ / 512 * (0x80000000U / kTeamWarps) & 0x7fffffff;
    u32 low = 0;
    for (u32 high = arguments_.transforms - 1; low < high;) {
      const u32 middle = (low + high) / 2;
      if (place < arguments_.thresholds[middle]) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return arguments_.choices[low];
  }

  FW_SHARED void take_step(u32 choice, u32& warm_up) {
    // Each lane turns its column of seats by its own amount, which no bank conflict can come of.
    // A point is put back where it was found, so one barrier a step is enough.
    shuffle_ *= 0x915f77f5U;
    u32 seats[kPoints];
    Point points[kPoints];
#pragma unroll
    for (int layer = 0; layer < kPoints; ++layer) {
      seats[layer] = first_seat_ ^ (shuffle_ >> (19 - 4 * layer) & 512 * (kTeamWarps - 1));
      points[layer] = point_in_seat(seats[layer], layer);
    }
    const u32 weight = transform(choice, points, random_);
    bool ready[kPoints];
    settle(points, ready, random_, warm_up);
#pragma unroll
    for (int layer = 0; layer < kPoints; ++layer) put_in_seat(seats[layer], layer, points[layer]);
    asm volatile("bar.sync %0, %1;" : : "r"(barrier_), "n"(kTeamThreads) : "memory");
    plot(arguments_, points, ready, weight, dither_, lane_, random_);
  }

  const IterateArguments& arguments_;
  const u32 first_seat_;
  const u32 barrier_;
  u32 team_seed_;
  const Lane lane_;
  Random random_;
  u32 shuffle_;
  Dither dither_;
};

}  // namespace fw
