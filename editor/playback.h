// The playhead, counted in frames from 0.
#pragma once

#include "editor/session.h"

namespace fw::editor {

// An animation's times and frames.
class FrameScale {
 public:
  explicit FrameScale(const flame::Animation& animation)
      : frames_(animation.timing().frames), steps_(std::round(1 / animation.time_of(1, frames_))) {}

  [[nodiscard]] int frames() const { return frames_; }
  // Time 1 of a loop is one beyond its last frame.
  [[nodiscard]] double frame_at(double time) const { return std::round(time * steps_); }
  [[nodiscard]] double time_of(double frame) const { return frame / steps_; }

 private:
  int frames_;
  double steps_;
};

// Goes to the nearest frame, or to a key within it, so that an edit there changes that key.
void seek_near(Session& session, double time);
// Wraps round at the ends.
void step_frames(Session& session, int frames);

// Plays at the animation's own speed, passing over frames if it must.
class Player {
 public:
  void advance(Session& session, double seconds);

 private:
  double frames_owed_ = 0;
};

}  // namespace fw::editor
