// Decides when one picture's samples go to disk, and brings them back.
#pragma once

#include "output/settings.h"
#include "platform/stopwatch.h"

namespace fw::output {

class Checkpoint {
 public:
  // One that is not kept is only a safeguard: it is written if that is worth the time, and failing to write
  // it stops nothing. With no path there is none. Throws UnusableCheckpoint.
  Checkpoint(std::filesystem::path path, bool is_kept, const render::Shot& shot, Shard shard,
             const Settings& settings, const Watcher& watcher);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  // The first strip, as an earlier run left it.
  [[nodiscard]] const std::optional<SavedStrip>& earlier() const { return earlier_; }

  // Adds what was saved of the strip to the histogram, and says how much that is. Throws UnusableCheckpoint.
  void restore(SavedStrip& strip, render::Backend& backend);
  [[nodiscard]] bool is_due() const;
  // Returns whether it is now on disk.
  bool save(const SavedStrip& strip, render::Backend& backend);
  void save_finished(const SavedStrip& strip, render::Backend& backend);

 private:
  [[nodiscard]] SavedStrip read_matching(int strip) const;

  std::filesystem::path path_;
  bool is_kept_;
  const render::Shot& shot_;
  Shard shard_;
  const Settings& settings_;
  const Watcher& watcher_;
  std::optional<SavedStrip> earlier_;
  bool has_begun_ = false;  // whether the first strip is on disk
  double seconds_to_save_ = 0;
  platform::Stopwatch since_saving_;
};

}  // namespace fw::output
