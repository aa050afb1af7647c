#include "render/cpu/cpu_develop.h"

#include <algorithm>
#include <cmath>

namespace fw::render {
namespace {

constexpr int kBandRows = 32;

// A spread's weights factor into a row's and a column's.
struct SpreadTable {
  explicit SpreadTable(const Spread& spread) : reach(spread.reach), scale(spread.scale) {
    for (int squared = 0; squared <= std::min(2, spread.farthest_squared); ++squared)
      nearby[squared] = scale * std::exp2(spread.falloff * static_cast<float>(squared));
    for (int offset = -reach; offset <= reach; ++offset) {
      weights.push_back(std::exp2(spread.falloff * static_cast<float>(offset * offset)));
      half_widths.push_back(
          std::min(reach, static_cast<int>(std::sqrt(spread.farthest_squared - offset * offset))));
    }
  }

  int reach;
  float scale;
  std::array<float, 3> nearby{};  // whole weights, by squared distance
  std::vector<float> weights;
  std::vector<int> half_widths;
};

struct Band {
  int top;
  int bottom;
  int width;
  std::vector<Light> light;

  void add(const Light source, int x, int y, const SpreadTable& table) {
    if (y + table.reach < top || y - table.reach >= bottom) return;
    const bool is_inside = x > 0 && x < width - 1 && y > top && y < bottom - 1;
    if (table.reach > 1 || !is_inside) return add_widely(source, x, y, table);
    // Most cells of a well-lit picture reach no further than their neighbours.
    Light* const middle = &light[static_cast<std::size_t>(y - top) * width + x];
    for (int row = -1; row <= 1; ++row) {
      for (int column = -1; column <= 1; ++column)
        middle[row * width + column].add(source, table.nearby[row * row + column * column]);
    }
  }

  void add_widely(const Light source, int x, int y, const SpreadTable& table) {
    const float* const weights = &table.weights[table.reach];
    for (int row = std::max(top, y - table.reach); row <= std::min(bottom - 1, y + table.reach); ++row) {
      Light along_row = {};
      along_row.add(source, table.scale * weights[row - y]);
      const int half = table.half_widths[table.reach + row - y];
      Light* const line = &light[static_cast<std::size_t>(row - top) * width];
      for (int column = std::max(0, x - half), last = std::min(width - 1, x + half); column <= last;
           ++column) {
        line[column].add(along_row, weights[column - x]);
      }
    }
  }
};

}  // namespace

std::size_t CpuDeveloper::working_bytes(const Grid& grid, int threads) {
  return grid.cells() * (sizeof(Light) + sizeof(SpreadIndex) + sizeof(Light) / grid.supersample) +
         sizeof(Light) * grid.width * std::min(grid.height, threads * kBandRows);
}

Picture CpuDeveloper::develop(const Cell* cells, const Grid& grid, const DevelopPlan& plan,
                              platform::ThreadPool& threads) {
  const auto width = static_cast<std::size_t>(grid.width);
  const auto image_width = static_cast<std::size_t>(grid.image_width);
  const auto for_each_band = [&](int rows, const std::function<void(int, int)>& task) {
    threads.for_each((rows + kBandRows - 1) / kBandRows, [&](std::size_t band) {
      const int top = static_cast<int>(band) * kBandRows;
      if (!plan.is_abandoned()) task(top, std::min(rows, top + kBandRows));
    });
  };
  exposed_.reserve(width * grid.height);
  spread_indices_.reserve(width * grid.height);
  filtered_rows_.reserve(image_width * grid.height);
  for_each_band(grid.height, [&](int top, int bottom) {
    for (int y = top; y < bottom; ++y) {
      for (int x = 0; x < grid.width; ++x) {
        spread_indices_[y * width + x] =
            expose({cells, grid, {}}, plan.exposure, x, y, exposed_[y * width + x]);
      }
    }
  });

  const std::vector<SpreadTable> tables(plan.spreads.begin(), plan.spreads.end());
  const SpatialFilter filter{plan.filter_taps.data(), static_cast<int>(plan.filter_taps.size())};
  for_each_band(grid.height, [&](int top, int bottom) {
    Band band{top, bottom, grid.width, std::vector<Light>(width * (bottom - top))};
    const int reach = tables.front().reach;
    for (int y = std::max(0, top - reach); y < std::min(grid.height, bottom + reach); ++y) {
      for (int x = 0; x < grid.width; ++x) {
        const SpreadIndex index = spread_indices_[y * width + x];
        if (index != kEmptyCell) band.add(exposed_[y * width + x], x, y, tables[index]);
      }
    }
    for (int y = top; y < bottom; ++y) {
      for (int x = 0; x < grid.image_width; ++x) {
        filtered_rows_[y * image_width + x] =
            filter_line(&band.light[(y - top) * width], grid.width, 1, grid, filter, x);
      }
    }
  });

  Tone tone = plan.tone;
  tone.curves = plan.curves.empty() ? nullptr : plan.curves.data();
  Picture picture = Picture::blank(grid.image_width, grid.image_height, plan.is_deep);
  for_each_band(grid.image_height, [&](int top, int bottom) {
    for (int y = top; y < bottom; ++y) {
      for (int x = 0; x < grid.image_width; ++x) {
        const Light levels =
            tone_map(filter_line(&filtered_rows_[x], grid.height, grid.image_width, grid, filter, y), tone);
        if (plan.is_deep) {
          picture.host_levels[y * image_width + x] = levels;
        } else {
          picture.host_pixels[y * image_width + x] = to_bytes(levels);
        }
      }
    }
  });
  return picture;
}

}  // namespace fw::render
