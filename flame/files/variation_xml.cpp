#include "flame/files/variation_xml.h"

#include <algorithm>
#include <set>

#include "flame/files/xml_values.h"

namespace fw::flame {
namespace {

// Attributes cannot repeat, and a custom name could collide with any of them.
bool fits_in_attributes(const Transform& transform, const VariationLookup& lookup) {
  std::set<std::string_view> names;
  return std::ranges::all_of(transform.variations, [&](const Variation& variation) {
    const std::optional<FoundVariation> found = lookup.find(variation.name);
    return found && !found->is_custom && !variation.adds && names.insert(variation.name).second;
  });
}

std::map<std::string, double> every_parameter(const Variation& variation, const VariationLookup& lookup) {
  const std::optional<FoundVariation> found = lookup.find(variation.name);
  if (!found) return variation.parameters;
  std::map<std::string, double> values;
  for (const formula::Parameter& parameter : found->formula.variation().parameters) {
    values[parameter.name] = variation.value_of(parameter);
  }
  return values;
}

}  // namespace

Variation read_variation_element(pugi::xml_node element) {
  Attributes attributes(element);
  Variation variation{attributes.take_text("name").value_or("")};
  attributes.take("weight", variation.weight);
  variation.adds = attributes.take_text("adds") == "1";
  variation.flat = attributes.take_text("flat") == "1";
  for (const pugi::xml_node child : element.children("parameter")) {
    Attributes parameter(child);
    parameter.take("value", variation.parameters[parameter.take_text("name").value_or("")]);
  }
  return variation;
}

void write_variations(pugi::xml_node element, const Transform& transform, const VariationLookup& lookup) {
  const bool as_attributes = fits_in_attributes(transform, lookup);
  for (const Variation& variation : transform.variations) {
    pugi::xml_node child;
    if (as_attributes) {
      set_number(element, variation.name, variation.weight);
      if (variation.flat) set_number(element, variation.name + "_is_flat", 1);
    } else {
      child = element.append_child("variation");
      child.append_attribute("name") = variation.name.c_str();
      set_number(child, "weight", variation.weight);
      if (variation.flat) set_number(child, "flat", 1);
      if (variation.adds) set_number(child, "adds", 1);
    }
    for (const auto& [name, value] : every_parameter(variation, lookup)) {
      if (as_attributes) {
        set_number(element, variation.name + "_" + name, value);
      } else {
        pugi::xml_node parameter = child.append_child("parameter");
        parameter.append_attribute("name") = name.c_str();
        set_number(parameter, "value", value);
      }
    }
  }
}

}  // namespace fw::flame
