#include "flame/layers.h"

#include <algorithm>

#include "flame/edits.h"

namespace fw::flame {

void swap_with_first_layer(Flame& flame, std::size_t index) {
  if (index == 0) return;
  Layer& layer = flame.other_layers[index - 1];
  std::swap(flame.layering, layer.layering);
  std::swap(flame.transforms, layer.transforms);
  std::swap(flame.final_transforms, layer.final_transforms);
  std::swap(flame.palette, layer.palette);
}

Layer layer_of(const Flame& flame, std::size_t index) {
  const auto copy = [](const auto& layer) {
    return Layer{layer.layering, layer.transforms, layer.final_transforms, layer.palette};
  };
  return index == 0 ? copy(flame) : copy(flame.other_layers[index - 1]);
}

Flame layer_alone(Flame flame, std::size_t index) {
  swap_with_first_layer(flame, index);
  flame.other_layers.clear();
  flame.layering.visible = true;
  return flame;
}

void remove_layer(Flame& flame, std::size_t index) {
  if (index == 0) {
    swap_with_first_layer(flame, ++index);
    const Extras& promoted = flame.other_layers.front().extras;
    std::ranges::copy(promoted.attributes, std::back_inserter(flame.extras.attributes));
    std::ranges::copy(promoted.elements, std::back_inserter(flame.extras.elements));
  }
  flame.other_layers.erase(flame.other_layers.begin() + static_cast<std::ptrdiff_t>(index - 1));
}

void import_layers(Flame& flame, const Flame& other) {
  for (std::size_t index = 0; index < layer_count(other); ++index) {
    Layer layer = layer_of(other, index);
    for (auto* transforms : {&layer.transforms, &layer.final_transforms}) {
      for (Transform& transform : *transforms) transform = import_transform(flame, other, transform);
    }
    flame.other_layers.push_back(std::move(layer));
  }
}

}  // namespace fw::flame
