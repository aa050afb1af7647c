#include "editor/document.h"

#include <algorithm>
#include <stdexcept>

#include "platform/files.h"

namespace fw::editor {
namespace {

// The first readable entry from `wanted` on, or else the last before it.
std::optional<std::size_t> readable_near(const Entries& entries, std::size_t wanted) {
  std::optional<std::size_t> found;
  for (std::size_t index = 0; index < entries.size() && !(found && *found >= wanted); ++index) {
    if (std::holds_alternative<flame::Flame>(*entries[index])) found = index;
  }
  return found;
}

}  // namespace

flame::FlameFile Contents::file() const {
  flame::FlameFile file{{}, *extras};
  for (const auto& entry : entries) file.entries.push_back(*entry);
  return file;
}

Document::Document(flame::FlameFile file, std::filesystem::path path)
    : path_(file.is_translated ? std::filesystem::path() : std::move(path)),
      saved_time_(platform::change_stamp(path_)) {
  for (flame::Entry& entry : file.entries)
    now_.entries.push_back(std::make_shared<const flame::Entry>(std::move(entry)));
  now_.extras = std::make_shared<const flame::Extras>(std::move(file.extras));
  const std::optional<std::size_t> first = readable_near(now_.entries, 0);
  if (!first)
    throw std::runtime_error("no flame in it can be read: " +
                             std::get<flame::Unreadable>(*now_.entries.at(0)).reason);
  now_.index = *first;
  saved_ = now_.entries;
}

bool Document::select(std::size_t index) {
  if (readable_near(now_.entries, index) != index) return false;
  end_step();
  now_.index = index;
  return true;
}

void Document::select_from(std::size_t index, int step) {
  while (index < now_.entries.size() && !select(index)) index += step;
}

void Document::record(Contents next) {
  if (!step_is_open_) {
    steps_.resize(done_);
    steps_.push_back({now_, {}});
    if (steps_.size() > kMostSteps) steps_.pop_front();
    done_ = steps_.size();
  }
  steps_.back().after = now_ = std::move(next);
}

void Document::change(flame::Flame flame) {
  Contents next = now_;
  next.entries[next.index] = std::make_shared<const flame::Entry>(std::move(flame));
  record(std::move(next));
  step_is_open_ = true;
}

void Document::add(const std::vector<flame::Entry>& entries) {
  end_step();
  Contents next = now_;
  for (const flame::Entry& entry : entries)
    next.entries.push_back(std::make_shared<const flame::Entry>(entry));
  next.index = readable_near(next.entries, now_.entries.size()).value_or(now_.index);
  record(std::move(next));
}

bool Document::remove_current() {
  end_step();
  Contents next = now_;
  next.entries.erase(next.entries.begin() + static_cast<std::ptrdiff_t>(next.index));
  const std::optional<std::size_t> neighbour = readable_near(next.entries, next.index);
  if (!neighbour) return false;
  next.index = *neighbour;
  record(std::move(next));
  return true;
}

void Document::undo() {
  end_step();
  if (can_undo()) now_ = steps_[--done_].before;
}

void Document::redo() {
  end_step();
  if (can_redo()) now_ = steps_[done_++].after;
}

void Document::save() {
  if (std::filesystem::exists(path_) && platform::change_stamp(path_) != saved_time_) {
    throw std::runtime_error(path_.string() +
                             " has been changed by something else; use Save As to keep or replace it");
  }
  save_as(path_);
}

void Document::save_as(const std::filesystem::path& path) {
  save_flames(path, now_.file());
  end_step();
  path_ = path;
  saved_time_ = platform::change_stamp(path_);
  saved_ = now_.entries;
}

void append_to_file(const std::filesystem::path& path, const flame::Flame& flame) {
  flame::FlameFile file = std::filesystem::exists(path) ? flame::load_flames(path) : flame::FlameFile{};
  if (file.is_translated) throw std::runtime_error(path.string() + " is in a format that can only be read");
  file.entries.emplace_back(flame);
  save_flames(path, file);
}

}  // namespace fw::editor
