#pragma once

#include <string>

namespace fw::test {

inline std::string as_utf16(const std::u16string& text) {
  return "\xff\xfe" + std::string(reinterpret_cast<const char*>(text.data()), 2 * text.size());
}

}  // namespace fw::test
