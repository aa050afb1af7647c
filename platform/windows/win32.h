// Windows's own header, and conversions to and from its types. Our text is always UTF-8.
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <filesystem>
#include <string>
#include <string_view>

#include "platform/descriptor.h"

namespace fw::platform {

// Only the low 32 bits of a handle count, even on 64-bit Windows.
inline Descriptor own(HANDLE handle) { return Descriptor(handle != nullptr ? HandleToLong(handle) : -1); }
inline HANDLE handle_of(const Descriptor& descriptor) { return LongToHandle(descriptor.number()); }

inline std::wstring wide(std::string_view text) {
  const int bytes = static_cast<int>(text.size());
  std::wstring converted(text.size(), L'\0');
  converted.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), bytes, converted.data(), bytes));
  return converted;
}

// Sharing everything lets others replace or remove an open file, as on Linux.
inline HANDLE open_handle(const std::filesystem::path& path, DWORD access, DWORD creation,
                          DWORD flags = FILE_ATTRIBUTE_NORMAL) {
  constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  return CreateFileW(path.c_str(), access, kShareAll, nullptr, creation, flags, nullptr);
}

inline constexpr DWORD kLongestPath = 32'768;

// The errno nearest to GetLastError().
int last_error_as_errno();

}  // namespace fw::platform
