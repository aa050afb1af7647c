#include "output/checkpoint.h"

#include <fmt/core.h>

namespace fw::output {
namespace {

constexpr double kSavedBytesPerSecond = 500e6;
constexpr double kShortestInterval = 5;
constexpr double kIntervalPerSavingTime = 20;
constexpr double kWorthSavingPerSavingTime = 4;

template <class Action>
auto blaming_checkpoint(Action action) {
  try {
    return action();
  } catch (const jit::CudaError&) {
    throw;
  } catch (const std::runtime_error& failure) {
    throw UnusableCheckpoint(failure.what());
  }
}

}  // namespace

Checkpoint::Checkpoint(std::filesystem::path path, bool is_kept, const render::Shot& shot, Shard shard,
                       const Settings& settings, const Watcher& watcher)
    : path_(std::move(path)),
      is_kept_(is_kept),
      shot_(shot),
      shard_(shard),
      settings_(settings),
      watcher_(watcher) {
  if (settings.restarts) remove_saved_render(path_);
  if (std::error_code missing; std::filesystem::exists(path_, missing)) earlier_ = read_matching(0);
  has_begun_ = earlier_.has_value();
}

SavedStrip Checkpoint::read_matching(int strip) const {
  const std::filesystem::path file = strip_file(path_, strip);
  SavedStrip saved = blaming_checkpoint([&] { return read_saved_strip(file); });
  if (!have_same_samples(saved.shot, shot_))
    throw UnusableCheckpoint(file.string() + " belongs to another flame, or to this one at another size");
  if (saved.shard != shard_) throw UnusableCheckpoint(file.string() + " belongs to another shard");
  if (saved.strip != strip || (earlier_ && saved.plan != earlier_->plan))
    throw UnusableCheckpoint(file.string() + " belongs to another render");
  return saved;
}

void Checkpoint::restore(SavedStrip& strip, render::Backend& backend) {
  const Grid grid = render::grid_for(shot_.flame, strip.plan.strip(strip.strip));
  seconds_to_save_ = static_cast<double>(bytes_to_save(grid)) / kSavedBytesPerSecond;
  const std::filesystem::path file = strip_file(path_, strip.strip);
  if (std::error_code missing; earlier_ && std::filesystem::exists(file, missing)) {
    const SavedStrip saved = read_matching(strip.strip);
    // The grid must be the one that was saved, though the filters may have changed since.
    if (render::grid_for(saved.shot.flame, saved.plan.strip(saved.strip)).cells() != grid.cells())
      throw UnusableCheckpoint(file.string() + " is damaged: its grid does not fit its flame");
    blaming_checkpoint([&] { add_saved_cells(file, backend); });
    strip.iterations = saved.iterations;
    strip.streams = saved.streams;
    strip.is_complete = saved.is_complete && saved.goal >= 0.9999 * strip.goal;
  }
  since_saving_ = {};
}

bool Checkpoint::is_due() const {
  return !path_.empty() &&
         since_saving_.seconds() >= settings_.checkpoint_seconds.value_or(std::max(
                                        kShortestInterval, kIntervalPerSavingTime * seconds_to_save_));
}

bool Checkpoint::save(const SavedStrip& strip, render::Backend& backend) {
  if (path_.empty() || (strip.strip > 0 && !has_begun_)) return false;
  const platform::Stopwatch watch;
  try {
    const std::filesystem::path file = strip_file(path_, strip.strip);
    // The picture itself must still fit.
    if (!is_kept_)
      require_disk_space(file, 2 * bytes_to_save(render::grid_for(shot_.flame, strip.plan.strip(0))));
    save_strip(file, strip, backend);
  } catch (const std::runtime_error& failure) {
    if (is_kept_) throw;
    watcher_.on_note(fmt::format("Going on without checkpoints: {}", failure.what()));
    path_.clear();
    return false;
  }
  has_begun_ = true;
  seconds_to_save_ = watch.seconds();
  since_saving_ = {};
  return true;
}

void Checkpoint::save_finished(const SavedStrip& strip, render::Backend& backend) {
  const bool is_last = strip.strip + 1 == strip.plan.count();
  const bool is_worth_it = has_begun_ || settings_.checkpoint_seconds ||
                           since_saving_.seconds() > kWorthSavingPerSavingTime * seconds_to_save_;
  if (is_kept_ || (!is_last && is_worth_it)) save(strip, backend);
}

}  // namespace fw::output
