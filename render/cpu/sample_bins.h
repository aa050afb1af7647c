// Samples sorted by tile. Adding up one tile at a time keeps its cells in cache, and gives each
// cell one writer however many threads there are.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "platform/system.h"
#include "shaders/histogram.h"

namespace fw::render {

// A tile is a run of 2^bits cells.
struct Tiling {
  explicit Tiling(u64 cells = 0);
  int bits;
  std::size_t tiles;
};

// One thread's samples.
class SampleBins {
 public:
  // Empties the bins and makes room for `capacity` records, however they fall.
  void reset(const Tiling& tiling, std::size_t capacity);

  void add(const u32* tiles, const u32* records, std::size_t count);

  [[nodiscard]] std::size_t size_of(std::size_t tile) const;
  // `cells` is the tile's first cell, and `palette` holds what each colour adds at weight 1.
  void accumulate(std::size_t tile, Cell* cells, const Cell* palette, bool weighted) const;

 private:
  static constexpr std::size_t kPage = 512;  // records

  u32* new_page(std::size_t tile);

  platform::LargeArray<u32> memory_;
  std::size_t pages_used_ = 0;
  std::vector<u32*> cursors_;
  std::vector<std::vector<std::span<const u32>>> full_pages_;
  std::vector<const u32*> page_starts_;
};

}  // namespace fw::render
