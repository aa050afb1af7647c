#include "editor/playback.h"

#include <algorithm>

#include "flame/numbers.h"

namespace fw::editor {

void seek_near(Session& session, double time) {
  const FrameScale scale(session.recent_animation());
  const double frame = std::clamp(scale.frame_at(time), 0.0, scale.frames() - 1.0);
  time = scale.time_of(frame);
  for_each_owner(session.document().flame(), [&](const auto& owner) {
    for (const auto& named : owner.tracks) {
      for (const flame::Key& key : named.second.keys) {
        if (session.motion() == flame::Motion::Own && scale.frame_at(key.time) == frame) time = key.time;
      }
    }
  });
  session.seek(time);
}

void step_frames(Session& session, int frames) {
  const FrameScale scale(session.recent_animation());
  const int frame = (static_cast<int>(scale.frame_at(session.time())) + frames) % scale.frames();
  seek_near(session, scale.time_of(frame < 0 ? frame + scale.frames() : frame));
}

void Player::advance(Session& session, double seconds) {
  constexpr double kLongestStall = 0.5;
  frames_owed_ += std::min(seconds, kLongestStall) * session.recent_animation().timing().frames_per_second;
  const int whole = static_cast<int>(frames_owed_);
  frames_owed_ -= whole;
  if (whole > 0) step_frames(session, whole);
}

}  // namespace fw::editor
