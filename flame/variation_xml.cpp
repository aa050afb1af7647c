#include "flame/variation_xml.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <stdexcept>

#include "flame/flam3_names.h"
#include "flame/spellings.h"

namespace fw::flame {
namespace {

// The oldest files give variations by number.
std::vector<Variation> take_numbered_variations(Attributes& attributes) {
  std::vector<double> weights =
      attributes.take_numbers("var", 0, kFlam3Variations.size()).value_or(std::vector<double>());
  if (int only = 0; attributes.take("var1", only)) {
    if (only < 0 || only >= std::ssize(kFlam3Variations)) {
      throw std::runtime_error(fmt::format("var1=\"{}\" is not one of flam3's variations", only));
    }
    weights.assign(only + 1, 0);
    weights.back() = 1;
  }
  std::vector<Variation> variations;
  for (std::size_t number = 0; number < weights.size(); ++number) {
    if (weights[number] != 0) variations.push_back({std::string(kFlam3Variations[number]), weights[number]});
  }
  return variations;
}

// The attributes of one variation, whose own attribute is `name`.
class Family {
 public:
  Family(Attributes& attributes, const std::string& name) : attributes_(attributes), name_(name) {}

  bool take(const std::string& parameter, double& value) { return attributes_.take(name_ + "_" + parameter, value); }

  // The tables' names may be whole attributes, which Fractorium gives a phase as it does the variation.
  bool take_listed(const std::string& theirs, double& value) {
    return take(theirs, value) || attributes_.take(with_phase(split_phase(name_).first, theirs), value) || attributes_.take(theirs, value);
  }

 private:
  Attributes& attributes_;
  const std::string& name_;
};

// JWildfire can move a variation out of the sum, and then adds its result to the point.
bool take_priority(Family& family, formula::Phase own, Variation& variation) {
  const double usual = static_cast<int>(own) - 1;
  double priority = usual;
  family.take("fx_priority", priority);
  if (priority == usual) return true;
  variation.name = with_phase(priority < 0 ? formula::Phase::Pre : formula::Phase::Post, variation.name);
  variation.adds = true;
  return own == formula::Phase::Main && std::abs(priority) == 1;
}

// Empty if it asks for something that we lack. Some of its attributes may then have been taken.
std::optional<Variation> take_variation(Attributes& attributes, const std::string& name, const Spelling& spelling) {
  Variation variation{spelling.ours, 1, {}, spelling.adds};
  const std::optional<FoundVariation> found = VariationLookup().find(variation.name);
  Family family(attributes, name);
  if (!found || !take_priority(family, found->phase, variation)) return std::nullopt;
  attributes.take(name, variation.weight);
  for (const auto& [theirs, wanted] : spelling.required) {
    if (double given = 0; family.take_listed(theirs, given) && given != wanted) return std::nullopt;
  }
  for (const std::string& theirs : spelling.ignored) {
    if (!attributes.take_text(name + "_" + theirs)) attributes.take_text(theirs);
  }
  // Renamed parameters go first, since their old names may be others' new ones.
  for (const auto& [ours, theirs] : spelling.renamed) {
    if (double value = 0; family.take_listed(theirs, value)) variation.parameters[ours] = value;
  }
  for (const formula::Parameter& parameter : found->formula.variation().parameters) {
    double value = spelling.defaults.contains(parameter.name) ? spelling.defaults.at(parameter.name)
                                                              : value_when_missing(found->formula_name, parameter.name).value_or(parameter.initial);
    family.take(parameter.name, value);
    variation.parameters.try_emplace(parameter.name, value);
  }
  return variation;
}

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

std::vector<Variation> take_variations(Attributes& attributes, Writer writer) {
  std::vector<Variation> variations = take_numbered_variations(attributes);
  for (Variation& variation : variations) variation.parameters = take_variation(attributes, variation.name, {variation.name}).value_or(variation).parameters;
  for (const auto& attribute : std::vector(attributes.rest())) {
    const std::string& name = attribute.first;
    // JWildfire numbers repeats, as in bubble#1#.
    const std::optional<Spelling> spelling = spelling_of(writer, name.ends_with('#') ? name.substr(0, name.find('#')) : name);
    if (!spelling || !attributes.has(name)) continue;
    Attributes remaining = attributes;
    if (const std::optional<Variation> variation = take_variation(remaining, name, *spelling)) {
      variations.push_back(*variation);
      attributes = remaining;
    } else if (spelling_of(Writer::Flamewright, name)) {
      // Saved under its own name, it would come back as ours.
      attributes.prefix_family(name, kWriterNames[static_cast<std::size_t>(writer)] + std::string("."));
    }
  }
  return variations;
}

Variation read_variation_element(pugi::xml_node element) {
  Attributes attributes(element);
  Variation variation{attributes.take_text("name").value_or("")};
  attributes.take("weight", variation.weight);
  variation.adds = attributes.take_text("adds") == "1";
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
    } else {
      child = element.append_child("variation");
      child.append_attribute("name") = variation.name.c_str();
      set_number(child, "weight", variation.weight);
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
