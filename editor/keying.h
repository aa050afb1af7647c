// Turns changes to a flame's numbers into keys, and lists the tracks for the timeline.
#pragma once

#include <string>
#include <vector>

#include "flame/flame.h"

namespace fw::editor {

// `before` has its keyed numbers as they are at `time`, and `edited` was made from it. Each of those that has
// changed gets a key at `time`. If it `records`, so does any other number that has changed.
void key_changes(flame::Flame& edited, const flame::Flame& before, double time, bool records);

// Finds a track again after changes that leave the flame's structure alone.
struct TrackPlace {
  std::size_t owner = 0;  // in the order of for_each_owner()
  std::string number;
  bool operator==(const TrackPlace&) const = default;
};

struct ListedTrack {
  TrackPlace place;
  std::string label;  // "Transform 2: julian power"
  flame::Track track;
};

std::vector<ListedTrack> list_tracks(const flame::Flame& flame);

// An empty track removes the one that is there.
void replace_track(flame::Flame& flame, const TrackPlace& place, const flame::Track& track);

}  // namespace fw::editor
