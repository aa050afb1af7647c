// Changes to a flame's layers, which are numbered from 0.
#pragma once

#include "flame/flame.h"

namespace fw::flame {

inline std::size_t layer_count(const Flame& flame) { return 1 + flame.other_layers.size(); }

template <class AnyFlame>
auto& layering_of(AnyFlame& flame, std::size_t index) {
  return index == 0 ? flame.layering : flame.other_layers[index - 1].layering;
}

// Calls `visit` with the flame and then with each other layer, whose members have the same names.
template <class AnyFlame, class Visit>
void for_each_layer(AnyFlame& flame, const Visit& visit) {
  visit(flame);
  for (auto& layer : flame.other_layers) visit(layer);
}

// Exchanges a layer with the first, which is the one that most code works on. Doing so again undoes it.
// Extras stay where they are.
void swap_with_first_layer(Flame& flame, std::size_t index);

// A copy of a layer, without its extras.
Layer layer_of(const Flame& flame, std::size_t index);

// One layer, shown, as a flame that has no others.
Flame layer_alone(Flame flame, std::size_t index);

// There must be another.
void remove_layer(Flame& flame, std::size_t index);

// Adds the layers of `other` after the flame's own, with the formulas that they need.
void import_layers(Flame& flame, const Flame& other);

}  // namespace fw::flame
