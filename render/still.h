// Renders one picture from start to finish.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "render/backend.h"

namespace fw::render {

struct StillOptions {
  std::uint64_t seed = 0;
  bool transparent = false;
  // Called now and then with the fraction done. Returning false cancels.
  std::function<bool(double)> on_progress{};
};

struct Still {
  Picture picture;  // on the host
  std::uint64_t iterations = 0;
  double compile_seconds = 0;
  double iterate_seconds = 0;
};

// Empty if cancelled. Throws std::runtime_error.
std::optional<Still> render_still(Backend& backend, const flame::Flame& flame,
                                  const StillOptions& options = {});

inline constexpr const char* kEveryPointDiverged =
    "there is nothing to draw: every point flies off to infinity or NaN";

}  // namespace fw::render
