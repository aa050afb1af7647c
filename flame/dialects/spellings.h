// What other programs call our variations and their parameters, from flame/dialects/spellings/*.txt.
// Letter case never matters.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "flame/dialects/writer.h"

namespace fw::flame {

// The values of one of our parameters for which our maths is theirs.
struct Limit {
  enum class Kind { Not, AtMost };
  std::string parameter;
  Kind kind;
  double bound;

  [[nodiscard]] bool allows(double value) const {
    return kind == Kind::Not ? value != bound : value <= bound;
  }
};

// Their parameter seeds Java's generator, and ours are the seed times its first draws.
struct SeededParameters {
  std::string theirs;
  std::vector<std::string> ours;
};

// What theirs discards of the variations before it.
enum class Clears { Nothing, Plane, Space };

struct Spelling {
  std::string ours;  // may begin with "pre_" or "post_"; empty if we cannot draw theirs
  bool adds = false;
  std::optional<bool> flat{};  // where it is not as the writer usually has it
  bool must_be_first = false;
  bool must_be_alone = false;
  bool ends_sum = false;  // theirs runs after the sum, and ours as its last term
  Clears clears = Clears::Nothing;
  std::multimap<std::string, std::string> renamed{};  // theirs, by ours
  std::map<std::string, double> defaults{};           // by ours
  std::map<std::string, double> required{};  // theirs, which we lack and which must have these values
  std::vector<std::string> ignored{};        // theirs
  std::vector<std::string> empty{};          // theirs, which are text that we cannot use
  std::vector<Limit> limits{};
  std::optional<SeededParameters> seeded{};
};

// Empty if `name` is no variation that we know. `priority` is the text of JWildfire's fx_priority, if any.
std::optional<Spelling> spelling_of(Writer writer, const std::string& name, const std::string& priority = "");

}  // namespace fw::flame
