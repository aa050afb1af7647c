// What other programs call our variations and their parameters, from flame/spellings/*.txt.
// Letter case never matters.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "flame/writer.h"

namespace fw::flame {

struct Spelling {
  std::string ours;  // may begin with "pre_" or "post_"; empty if we cannot draw theirs
  bool adds = false;
  std::optional<bool> flat{};  // where it is not as the writer usually has it
  bool must_be_first = false;
  bool must_be_alone = false;
  std::multimap<std::string, std::string> renamed{};  // theirs, by ours
  std::map<std::string, double> defaults{};           // by ours
  std::map<std::string, double> required{};  // theirs, which we lack and which must have these values
  std::vector<std::string> ignored{};        // theirs
};

// Empty if `name` is no variation that we know.
std::optional<Spelling> spelling_of(Writer writer, const std::string& name);

std::string lower_case(std::string text);

}  // namespace fw::flame
