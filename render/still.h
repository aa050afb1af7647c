// Renders a small picture in one go, with the flame's own settings.
#pragma once

#include "render/backend.h"

namespace fw::render {

// The picture is on the host. Throws std::runtime_error.
Picture render_still(Backend& backend, const flame::Flame& flame, std::uint64_t seed = 0,
                     bool transparent = false);

inline constexpr const char* kEveryPointDiverged =
    "there is nothing to draw: every point flies off to infinity or NaN";

}  // namespace fw::render
