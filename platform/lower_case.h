#pragma once

#include <algorithm>
#include <cctype>
#include <string>

namespace fw::platform {

inline std::string lower_case(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return text;
}

}  // namespace fw::platform
