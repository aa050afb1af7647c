// An open file of flames, with its history.
#pragma once

#include <deque>
#include <filesystem>
#include <memory>
#include <vector>

#include "flame/files/flame_file.h"

namespace fw::editor {

// Entries are shared and never change, so copies of the list are cheap and safe to hand to other threads.
using Entries = std::vector<std::shared_ptr<const flame::Entry>>;

struct Contents {
  Entries entries;
  std::size_t index = 0;  // of the current flame, which is always a readable one
  std::shared_ptr<const flame::Extras> extras;

  [[nodiscard]] flame::FlameFile file() const;
};

class Document {
 public:
  // Throws std::runtime_error if no flame is readable. `path` is empty for a new file.
  explicit Document(flame::FlameFile file, std::filesystem::path path = {});

  [[nodiscard]] const Contents& contents() const { return now_; }
  [[nodiscard]] const flame::Flame& flame() const {
    return std::get<flame::Flame>(*now_.entries[now_.index]);
  }
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] bool modified() const { return now_.entries != saved_; }
  // Counts it as unsaved, as recovered work is.
  void forget_saving() { saved_.clear(); }

  // Returns false for an unreadable entry. Choosing is not an edit.
  bool select(std::size_t index);
  // The first readable entry from `index` on, going by `step`, if there is one.
  void select_from(std::size_t index, int step);

  // Changes join into one undo step until end_step().
  void change(flame::Flame flame);
  void end_step() { step_is_open_ = false; }
  // These are a step each. The last readable flame cannot be removed.
  void add(const std::vector<flame::Entry>& entries);
  bool remove_current();

  [[nodiscard]] bool can_undo() const { return done_ > 0; }
  [[nodiscard]] bool can_redo() const { return done_ < steps_.size(); }
  void undo();
  void redo();

  // Throws std::runtime_error, and does so rather than overwrite what another program has saved meanwhile.
  void save();
  void save_as(const std::filesystem::path& path);

 private:
  static constexpr std::size_t kMostSteps = 2000;
  struct Step {
    Contents before, after;
  };

  void record(Contents next);

  Contents now_;
  Entries saved_;
  std::filesystem::path path_;
  std::int64_t saved_time_;
  std::deque<Step> steps_;
  std::size_t done_ = 0;
  bool step_is_open_ = false;
};

// Adds `flame` to the file's others, or starts the file. Throws std::runtime_error.
void append_to_file(const std::filesystem::path& path, const flame::Flame& flame);

}  // namespace fw::editor
