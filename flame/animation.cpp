#include "flame/animation.h"

#include <algorithm>

namespace fw::flame {

Animation::Animation(std::vector<Flame> keyframes, Motion motion)
    : keyframes_(std::move(keyframes)), motion_(motion) {}

Flame Animation::at(double time) const {
  Flame flame = keyframes_.front();
  flame.timing.moment = time;
  for (Transform& transform : flame.transforms) {
    if (transform.animate && is_closed()) transform.affine = transform.affine.turned(radians(-360 * time));
  }
  return flame;
}

bool Animation::is_closed() const { return motion_ == Motion::Loop || timing().turns; }

Timing Animation::timing() const { return keyframes_.front().timing; }

double Animation::time_of(double frame, int frames) const {
  return frame / std::max(1, is_closed() ? frames : frames - 1);
}

bool moves(const Flame& flame) { return flame.timing.turns; }

}  // namespace fw::flame
