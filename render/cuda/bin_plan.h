// Sizes the GPU's bins and queues from the device's limits and the measured loads. Needs no GPU.
#pragma once

#include <span>
#include <vector>

#include "jit/device.h"
#include "render/scene.h"
#include "shaders/kernel_arguments.h"

namespace fw::render {

// Fixed for a whole render.
struct BinLayout {
  BinLayout() = default;
  // The kernel is chosen for `all_iterations`, of which `iterations` are to be run now. Given an order, it
  // keeps it.
  BinLayout(const Scene& scene, const jit::DeviceLimits& limits, double all_iterations, double iterations,
            std::optional<CellOrder> kept_order = {});
  static int points_per_thread_for(const Scene& scene, const jit::DeviceLimits& limits, double iterations);

  // Whole bins, so a few more than the grid's.
  [[nodiscard]] u64 cells() const { return static_cast<u64>(order.places) << order.bits; }
  [[nodiscard]] int queues_byte() const {
    return ((state_bytes - 1) / (4 * order.bins()) + 1) * 4 * order.bins();
  }
  [[nodiscard]] int spares_byte(int slots) const { return queues_byte() + 4 * (order.bins() + slots); }
  [[nodiscard]] int iterate_shared_bytes(int slots) const { return spares_byte(slots) + 4 * kSpareWords; }
  [[nodiscard]] int accumulate_shared_bytes() const;

  CellOrder order;
  u32 tile_places = 0;  // cells that are summed at once
  int points_per_thread = 0;
  int blocks = 0;
  int block_threads = 0;
  int block_points = 0;
  int state_bytes = 0;
  int most_slots = 0;
};

// Fixed for one launch.
struct QueuePlan {
  int slots = 0;
  int steps_per_round = 1;
  std::vector<u32> queue_words;
  std::vector<u32> work_ends;
};

// `loads` is the samples that one block sends to each bin in one step. Gives each queue room for
// its usual load and some chance excess, in rounds as long as shared memory allows.
QueuePlan plan_queues(const BinLayout& layout, std::span<const float> loads);

}  // namespace fw::render
