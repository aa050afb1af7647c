#include "platform/console.h"

#include <fcntl.h>
#include <io.h>

#include <cstdio>

#include "platform/windows/win32.h"

namespace fw::platform {
namespace {

bool is_connected(std::FILE* stream) {
  return _fileno(stream) >= 0 &&
         GetFileType(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)))) != FILE_TYPE_UNKNOWN;
}

}  // namespace

// The manifest makes arguments, variables and narrow file names UTF-8, but not the console.
Console::Console() {
  // A program with a window has no console unless it asks, though its streams may go to files.
  const bool is_attached = AttachConsole(ATTACH_PARENT_PROCESS) != 0;
  saved_code_page_ = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  for (std::FILE* const stream : {stdout, stderr}) {
    if (is_attached && !is_connected(stream)) std::freopen("CONOUT$", "w", stream);
    if (!is_connected(stream)) continue;
    _setmode(_fileno(stream), _O_BINARY);
    const auto handle = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
    if (DWORD mode = 0; GetConsoleMode(handle, &mode) != 0)
      SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
}

Console::~Console() {
  std::fflush(nullptr);
  if (saved_code_page_ != 0) SetConsoleOutputCP(saved_code_page_);
}

void report_fatal(const std::string& message) {
  if (is_connected(stderr)) {
    std::fprintf(stderr, "%s\n", message.c_str());
  } else {
    MessageBoxW(nullptr, wide(message).c_str(), L"Flamewright", MB_OK | MB_ICONERROR);
  }
}

}  // namespace fw::platform
