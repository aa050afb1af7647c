#include <regex>

#include "formula/library.h"
#include "tests/support.h"

namespace fw::test {
namespace {

// The fenced blocks of one language, from the README and every page.
std::vector<std::string> blocks_in_docs(const std::string& language) {
  std::vector<std::string> blocks;
  const std::string opening = "```" + language + "\n";
  for (const embedded::File& page : embedded::test_files()) {
    for (std::size_t start = 0; (start = page.contents.find(opening, start)) != std::string::npos;) {
      start += opening.size();
      blocks.emplace_back(page.contents.substr(start, page.contents.find("```", start) - start));
    }
  }
  return blocks;
}

TEST_SUITE("docs") {
  TEST_CASE("the manual's formulas compile and its flames open") {
    CHECK(blocks_in_docs("fw").size() >= 5);
    for (const std::string& source : blocks_in_docs("fw"))
      CHECK(failure_of([&] { compiled(source); }) == "no failure");
    for (const std::string& xml : blocks_in_docs("xml"))
      CHECK(failure_of([&] { render::make_scene(flame_from(xml)); }) == "no failure");
  }

  TEST_CASE("the reference names every function and input") {
    std::string reference;
    for (const embedded::File& page : embedded::test_files())
      reference += page.path == "docs/formulas.md" ? page.contents : "";
    std::vector<std::string> names;
    for (const formula::Function& function : formula::prelude().functions) names.push_back(function.name);
    for (const formula::Operation& operation : formula::operations()) names.emplace_back(operation.name);
    for (const formula::InputName& input : formula::kInputs) names.emplace_back(input.name);
    for (const std::string& name : names) {
      CAPTURE(name);
      if (std::isalpha(name[0]) != 0) CHECK(std::regex_search(reference, std::regex("`" + name + "[`(]")));
    }
  }
}

}  // namespace
}  // namespace fw::test
