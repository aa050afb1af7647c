// Flames through time, which goes from 0 to 1.
#pragma once

#include "flame/flame.h"

namespace fw::flame {

enum class Motion {
  Own,       // the first flame, as its keys, waves and formulas move it
  Loop,      // that, while its transforms turn once
  Morph,     // through the keyframes, from the first to the last
  Cycle,     // through them and back to the first
  Sequence,  // a loop of each and a turning morph to the next, as flam3-genome makes
};
inline constexpr std::array kMotionNames = {"own", "loop", "morph", "cycle", "sequence"};

// Immutable, and safe to share between threads.
class Animation {
 public:
  // Needs at least one keyframe. Throws std::runtime_error.
  Animation(std::vector<Flame> keyframes, Motion motion);

  // A flame that can be drawn as it is. Outside 0 to 1, a closed animation repeats and any other holds its
  // end.
  [[nodiscard]] Flame at(double time) const;

  // Whether time 1 is time 0 again.
  [[nodiscard]] bool is_closed() const;
  // The first keyframe's, with as many frames as the whole animation takes.
  [[nodiscard]] Timing timing() const;
  // A closed animation stops a frame short of time 1, so that no frame is shown twice.
  [[nodiscard]] double time_of(double frame, int frames) const;

 private:
  std::vector<Flame> keyframes_;
  Motion motion_;
};

// Whether anything in the flame depends on time.
bool moves(const Flame& flame);

}  // namespace fw::flame
