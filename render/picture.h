#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "jit/handles.h"
#include "shaders/develop_math.h"

namespace fw::render {

// 8-bit red, green, blue and alpha, top row first. Alpha is not premultiplied.
struct Picture {
  int width = 0;
  int height = 0;
  // One of these holds the pixels.
  std::vector<std::uint32_t> host_pixels{};
  std::shared_ptr<const jit::DeviceBuffer> device_pixels{};
  // A deep picture has tone_map's levels in place of bytes.
  bool is_deep = false;
  std::vector<Light> host_levels{};

  static Picture blank(int width, int height, bool is_deep);

  // A copy whose pixels are in host memory.
  [[nodiscard]] Picture on_host() const;
};

// The root mean square difference in red, green and blue, in 8-bit levels, between the means of
// squares `block` pixels wide. Both pictures are on the host and of one size.
double difference(const Picture& a, const Picture& b, int block = 1);

}  // namespace fw::render
