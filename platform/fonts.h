// The system's fonts for Chinese, Japanese and Korean, which are too large to build in.
#pragma once

#include <string_view>
#include <vector>

namespace fw::platform {

// The contents of those that are installed. They stay mapped until the process ends, and only the parts that
// are used are read.
std::vector<std::string_view> map_east_asian_fonts();

}  // namespace fw::platform
