// Files built into the program by fw_embed (cmake/Embed.cmake), which defines one function a group.
#pragma once

#include <span>
#include <string_view>

namespace fw::embedded {

struct File {
  std::string_view path;      // relative to the project's root
  std::string_view contents;  // followed by a zero byte
};

using Files = std::span<const File>;

}  // namespace fw::embedded
