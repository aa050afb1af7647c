#include "platform/console.h"

#include <cstdio>

namespace fw::platform {

Console::Console() = default;
Console::~Console() = default;

void report_fatal(const std::string& message) { std::fprintf(stderr, "%s\n", message.c_str()); }

}  // namespace fw::platform
