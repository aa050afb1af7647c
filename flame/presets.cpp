#include "flame/presets.h"

#include "flame/flame_file.h"
#include "platform/embedded.h"

namespace fw::embedded {
Files preset_flames();
}  // namespace fw::embedded

namespace fw::flame {

const std::vector<Flame>& presets() {
  static const std::vector<Flame> all = [] {
    std::vector<Flame> flames;
    for (const embedded::File& file : embedded::preset_flames()) flames.push_back(parse_flames(file.contents).flame(0));
    return flames;
  }();
  return all;
}

}  // namespace fw::flame
