// A file of flames. Failures throw std::runtime_error.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "flame/flame.h"

namespace fw::flame {

inline constexpr std::size_t kLargestFileBytes = std::size_t{256} << 20;
inline constexpr std::size_t kMostLayersInFile = 50'000;  // a plain flame is one
inline constexpr std::size_t kMostTransformsInFile = 500'000;
inline constexpr int kDeepestXml = 1000;

// A flame that could not be read. It does not stop the others opening, and is saved as it was.
struct Unreadable {
  std::string name;
  std::string reason;
  std::string xml;
  bool operator==(const Unreadable&) const = default;
};

using Entry = std::variant<Flame, Unreadable>;

const std::string& name_of(const Entry& entry);

struct FlameFile {
  std::vector<Entry> entries;  // at least one
  Extras extras{};             // from around and between the flames

  bool is_translated = false;  // from a format that cannot be written, so it must not be saved over

  // Throws if there is no such entry or it is unreadable.
  [[nodiscard]] const Flame& flame(std::size_t index) const;
  bool operator==(const FlameFile&) const = default;
};

FlameFile parse_flames(std::string_view bytes);
FlameFile load_flames(const std::filesystem::path& path);

std::string to_xml(const FlameFile& file);
void save_flames(const std::filesystem::path& path, const FlameFile& file);

}  // namespace fw::flame
