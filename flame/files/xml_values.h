// Numbers in XML attributes. Reading throws std::runtime_error naming the attribute.
#pragma once

#include <array>
#include <optional>
#include <pugixml.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "flame/flame.h"

namespace fw::flame {

// Empty unless `text` is only finite numbers and white space.
std::optional<std::vector<double>> parse_numbers(std::string_view text);

// An element's attributes, in any letter case. Each is taken at most once, so that the rest can be kept.
class Attributes {
 public:
  explicit Attributes(pugi::xml_node element);
  explicit Attributes(const Extras& extras) : rest_(extras.attributes) {}

  std::optional<std::string> take_text(std::string_view name);
  std::optional<std::vector<double>> take_numbers(std::string_view name, std::size_t fewest,
                                                  std::size_t most);
  // These leave `value` alone if the attribute is missing.
  bool take(std::string_view name, double& value);
  bool take(std::string_view name, int& value);
  bool take(std::string_view name, bool& value);
  // For our own elements, which have nowhere to keep a misspelling.
  void refuse_rest(std::string_view element) const;

  [[nodiscard]] bool has(std::string_view name) const;
  // Renames `name`, and every attribute that begins with it and an underscore.
  void prefix_family(const std::string& name, const std::string& prefix);
  [[nodiscard]] const std::vector<std::pair<std::string, std::string>>& rest() const { return rest_; }

 private:
  std::vector<std::pair<std::string, std::string>> rest_;
};

// Written in the fewest digits that read back exactly.
void set_numbers(pugi::xml_node element, const std::string& name, std::span<const double> numbers);
void set_number(pugi::xml_node element, const std::string& name, double number);

std::string element_text(pugi::xml_node element);
// Keeps an element or comment, but not stray text.
void keep_element(pugi::xml_node node, Extras& extras);
void append_extras(pugi::xml_node element, const Extras& extras);

}  // namespace fw::flame
