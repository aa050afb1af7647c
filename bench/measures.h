// Each group measures one flame and returns a few named figures.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "flame/flame.h"

namespace fw::bench {

struct Figure {
  std::string name;
  double value;
};

struct Group {
  std::string name;
  std::string legend;
  bool needs_cuda;
  std::function<std::vector<Figure>(const flame::Flame&)> measure;
};

// `command` is the flamewright program.
std::vector<Group> groups(const std::filesystem::path& command);

}  // namespace fw::bench
