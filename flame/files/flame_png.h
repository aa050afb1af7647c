// The flame that a PNG picture can carry, as compressed international text before its pixels.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace fw::flame {

inline constexpr const char* kPngKeyword = "flamewright";

bool is_png(const std::filesystem::path& path);

// Reads only the file's header. Throws std::runtime_error if that is damaged.
std::optional<std::string> flame_xml_in_png(const std::filesystem::path& path);

}  // namespace fw::flame
