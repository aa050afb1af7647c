#include "platform/system.h"

#ifdef __SSE__
#include <xmmintrin.h>
#endif

#include <cstdlib>
#include <stdexcept>

namespace fw::platform {

std::optional<std::string> environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? std::optional<std::string>(value) : std::nullopt;
}

#ifdef __SSE__
FlushDenormals::FlushDenormals() : saved_(_mm_getcsr()) { _mm_setcsr(saved_ | 0x8040); }
FlushDenormals::~FlushDenormals() { _mm_setcsr(saved_); }
#else
FlushDenormals::FlushDenormals() = default;
FlushDenormals::~FlushDenormals() = default;
#endif

void* SharedLibrary::symbol(const char* name) const {
  void* address = find(name);
  if (address == nullptr) throw std::runtime_error(std::string("a library is too old to have ") + name);
  return address;
}

}  // namespace fw::platform
