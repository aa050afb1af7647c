// What a flame asks for that is not drawn. All of it is kept when the flame is saved.
#pragma once

#include <string>
#include <vector>

#include "flame/flame.h"

namespace fw::flame {

struct Unsupported {
  std::string what;
  bool changes_picture;  // false where it is not known to
  bool operator==(const Unsupported&) const = default;
};

std::vector<Unsupported> find_unsupported(const Flame& flame);

bool any_changes_picture(const std::vector<Unsupported>& unsupported);

// "hemisphere, cam_pitch"
std::string list_of(const std::vector<Unsupported>& unsupported);

}  // namespace fw::flame
