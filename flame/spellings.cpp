#include "flame/spellings.h"

#include <algorithm>
#include <cctype>
#include <sstream>
#include <stdexcept>

#include "flame/variation_lookup.h"
#include "flame/xml_values.h"
#include "formula/library.h"
#include "platform/embedded.h"

namespace fw::embedded {
Files spelling_tables();
}  // namespace fw::embedded

namespace fw::flame {
namespace {

void read_rule(const std::string& word, Spelling& spelling) {
  const std::size_t split = word.find_first_of(">:=");
  const auto number = [&] {
    return parse_numbers(word.substr(split + 1)).value_or(std::vector<double>()).at(0);
  };
  if (word == "adds") {
    spelling.adds = true;
  } else if (word == "flat" || word == "deep") {
    spelling.flat = word == "flat";
  } else if (word == "first" || word == "alone") {
    (word == "first" ? spelling.must_be_first : spelling.must_be_alone) = true;
  } else if (word.starts_with('-')) {
    spelling.ignored.push_back(word.substr(1));
  } else if (split == std::string::npos) {
    throw std::logic_error("'" + word + "' is no rule of spelling");
  } else if (word[split] == '>') {
    spelling.renamed.emplace(word.substr(split + 1), word.substr(0, split));
  } else {
    (word[split] == ':' ? spelling.defaults : spelling.required)[word.substr(0, split)] = number();
  }
}

// By "writer name", where the writer may be "any". flame/spellings/README.md gives the tables' form.
const std::map<std::string, Spelling>& spelling_index() {
  static const std::map<std::string, Spelling> index = [] {
    std::map<std::string, Spelling> all;
    for (const std::string_view name : formula::builtin_names())
      all["any " + lower_case(std::string(name))].ours = name;
    for (const embedded::File& table : embedded::spelling_tables()) {
      std::istringstream lines(table.contents.data());
      for (std::string line; std::getline(lines, line);) {
        std::istringstream words(line.substr(0, line.find('#')));
        std::string writers, theirs;
        Spelling spelling;
        if (!(words >> writers >> theirs >> spelling.ours)) continue;
        if (spelling.ours == "?") spelling.ours.clear();
        for (std::string word; words >> word;) read_rule(word, spelling);
        std::istringstream list(writers);
        for (std::string writer; std::getline(list, writer, ',');)
          all[writer + " " + lower_case(theirs)] = spelling;
      }
    }
    return all;
  }();
  return index;
}

const Spelling* listed(Writer writer, std::string_view name) {
  for (const std::string key : {kWriterNames[static_cast<std::size_t>(writer)],
                                kWriterNames[static_cast<std::size_t>(family_of(writer))], "any"}) {
    if (const auto found = spelling_index().find(key + " " + std::string(name));
        found != spelling_index().end())
      return &found->second;
  }
  return nullptr;
}

}  // namespace

std::string lower_case(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return text;
}

std::optional<Spelling> spelling_of(Writer writer, const std::string& name) {
  if (writer == Writer::Flamewright)
    return VariationLookup().find(name) ? std::optional(Spelling{name}) : std::nullopt;
  const std::string lower = lower_case(name);
  if (const Spelling* whole = listed(writer, lower)) return *whole;
  const auto [phase, stem] = split_phase(lower);
  const Spelling* const plain = listed(writer, stem);
  // JWildfire's pre_ and post_ variations are each written separately, so only those listed are known to
  // match.
  if (plain == nullptr || writer == Writer::JWildfire ||
      split_phase(plain->ours).first != formula::Phase::Main)
    return std::nullopt;
  Spelling phased = *plain;
  if (!phased.ours.empty()) phased.ours = with_phase(phase, phased.ours);
  return phased;
}

}  // namespace fw::flame
