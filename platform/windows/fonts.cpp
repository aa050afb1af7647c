#include "platform/fonts.h"

#include "platform/system.h"
#include "platform/windows/win32.h"

namespace fw::platform {

// Microsoft YaHei, Yu Gothic and Malgun Gothic come with every edition.
std::vector<std::string_view> map_east_asian_fonts() {
  const std::filesystem::path folder =
      std::filesystem::path(environment("WINDIR").value_or("C:/Windows")) / "Fonts";
  std::vector<std::string_view> fonts;
  for (const char* name : {"msyh.ttc", "YuGothR.ttc", "malgun.ttf"}) {
    const Descriptor file = own(open_handle(folder / name, GENERIC_READ, OPEN_EXISTING));
    if (file.number() < 0) continue;
    const Descriptor mapping =
        own(CreateFileMappingW(handle_of(file), nullptr, PAGE_READONLY, 0, 0, nullptr));
    if (const void* const contents = MapViewOfFile(handle_of(mapping), FILE_MAP_READ, 0, 0, 0))
      fonts.emplace_back(static_cast<const char*>(contents), GetFileSize(handle_of(file), nullptr));
  }
  return fonts;
}

}  // namespace fw::platform
