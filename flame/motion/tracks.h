// What keys and waves do to a flame's numbers.
#pragma once

#include <span>

#include "flame/flame.h"

namespace fw::flame {

// Needs a key. If they wrap, the last leads on to the first; if not, the ends are held. Smooth keys never
// overshoot.
double value_at(std::span<const Key> keys, double time, bool wraps);

double sum_at(std::span<const Wave> waves, double time);

// Adds a key, or changes the one at that time. Returns its index.
std::size_t put_key(Track& track, double time, double value);

bool has_tracks(const Flame& flame);
void drop_tracks(Flame& flame);

// These leave a valid flame valid. A parameter with only waves must have been set.
void apply_keys(Flame& flame, double time, bool wraps);
void apply_waves(Flame& flame, double time);

}  // namespace fw::flame
