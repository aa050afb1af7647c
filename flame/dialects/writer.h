// The program that wrote a flame, which decides what its words mean.
#pragma once

#include <array>

namespace fw::flame {

// Minor writers follow flam3 or Apophysis, and count as those.
enum class Writer { Flamewright, Flam3, Apophysis, JWildfire, Fractorium, Apophysis2, Fractorium23 };
inline constexpr std::array kWriterNames = {"flamewright", "flam3",      "apophysis",   "jwildfire",
                                            "fractorium",  "apophysis2", "fractorium23"};

// Older versions differ from the present ones only in some variations.
constexpr Writer family_of(Writer writer) {
  return writer == Writer::Apophysis2     ? Writer::Apophysis
         : writer == Writer::Fractorium23 ? Writer::Fractorium
                                          : writer;
}

struct Dialect {
  Writer writer;
  bool is_flat;               // whether its variations are, unless their spellings say otherwise
  bool has_format_2 = false;  // whether <layer>, <timing> and <track> are ours
};

}  // namespace fw::flame
