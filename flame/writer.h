// The program that wrote a flame, which decides what its words mean.
#pragma once

#include <array>

namespace fw::flame {

// Minor writers follow flam3 or Apophysis, and count as those.
enum class Writer { Flamewright, Flam3, Apophysis, JWildfire, Fractorium };
inline constexpr std::array kWriterNames = {"flamewright", "flam3", "apophysis", "jwildfire", "fractorium"};

}  // namespace fw::flame
