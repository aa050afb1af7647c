#pragma once

#include <vector>

#include "platform/system.h"
#include "platform/thread_pool.h"
#include "render/develop_plan.h"
#include "render/picture.h"

namespace fw::render {

// Keeps its working memory from one picture to the next.
class CpuDeveloper {
 public:
  static std::size_t working_bytes(const Grid& grid, int threads);

  Picture develop(const Cell* cells, const Grid& grid, const DevelopPlan& plan,
                  platform::ThreadPool& threads);

 private:
  platform::LargeArray<Light> exposed_;
  platform::LargeArray<SpreadIndex> spread_indices_;
  platform::LargeArray<Light> filtered_rows_;
};

}  // namespace fw::render
