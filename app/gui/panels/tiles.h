// A scrolling grid of previews, of which only those in view are made.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "app/gui/workspace.h"

namespace fw::gui {

struct TileFace {
  Tile tile;
  std::string label;
  std::string help{};
};

struct TileGrid {
  const char* name;
  std::size_t count;
  float least_width;
  float aspect;                           // width over height
  std::optional<std::size_t> selected{};  // outlined, and kept in view when it changes
  bool takes_arrow_keys = false;
};

ImVec2 tile_size(float least_width, float aspect, float room);

// Fills the rest of the window. Returns the tile that was clicked or reached by an arrow key.
std::optional<std::size_t> draw_tiles(const TileGrid& grid,
                                      const std::function<TileFace(std::size_t)>& face_of);

}  // namespace fw::gui
