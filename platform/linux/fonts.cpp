#include "platform/fonts.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "platform/descriptor.h"

namespace fw::platform {

// Noto has all three scripts. These are Debian's and Ubuntu's place for it, then Arch's.
std::vector<std::string_view> map_east_asian_fonts() {
  for (const char* path : {"/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
                           "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc"}) {
    const Descriptor file(open(path, O_RDONLY | O_CLOEXEC));
    const auto bytes = static_cast<std::size_t>(lseek(file.number(), 0, SEEK_END));
    const void* const contents = mmap(nullptr, bytes, PROT_READ, MAP_PRIVATE, file.number(), 0);
    if (contents != MAP_FAILED) return {{static_cast<const char*>(contents), bytes}};
  }
  return {};
}

}  // namespace fw::platform
