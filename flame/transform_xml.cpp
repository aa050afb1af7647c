#include "flame/transform_xml.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <stdexcept>

#include "flame/flam3_names.h"
#include "flame/validate.h"
#include "flame/xml_values.h"

namespace fw::flame {
namespace {

std::optional<Affine> take_affine(Attributes& attributes, std::string_view name) {
  const auto numbers = attributes.take_numbers(name, 6, 6);
  if (!numbers) return std::nullopt;
  const std::vector<double>& n = *numbers;
  return Affine{{n[0], n[1]}, {n[2], n[3]}, {n[4], n[5]}};
}

void take_color(Attributes& attributes, Transform& transform) {
  // Early flam3 had a second, unused, colour coordinate.
  if (const auto color = attributes.take_numbers("color", 1, 2)) transform.color = color->front();
  double symmetry = 0;
  attributes.take("symmetry", symmetry);
  if (!attributes.take("color_speed", transform.color_speed)) transform.color_speed = (1 - symmetry) / 2;
  double animate = symmetry > 0 ? 0 : 1;
  attributes.take("animate", animate);
  transform.animate = animate != 0;
  attributes.take("var_color", transform.direct_color);
  attributes.take("opacity", transform.opacity);
  if (attributes.take_text("plotmode") == "off") transform.opacity = 0;
}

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

std::vector<Variation> take_builtin_variations(Attributes& attributes) {
  const VariationLookup builtins;
  std::vector<Variation> variations = take_numbered_variations(attributes);
  for (const auto& attribute : std::vector(attributes.rest())) {
    Variation variation{attribute.first};
    if (builtins.find(variation.name) && attributes.take(variation.name, variation.weight))
      variations.push_back(variation);
  }
  for (Variation& variation : variations) {
    const std::optional<FoundVariation> found = builtins.find(variation.name);
    if (!found) continue;
    for (const formula::Parameter& parameter : found->formula.variation().parameters) {
      const std::string name = variation.name + "_" + parameter.name;
      double value = value_when_missing(found->formula_name, parameter.name).value_or(parameter.initial);
      attributes.take(older_spelling(name), value);
      attributes.take(name, value);
      variation.parameters[parameter.name] = value;
    }
  }
  return variations;
}

Variation read_variation_element(pugi::xml_node element) {
  Attributes attributes(element);
  Variation variation{attributes.take_text("name").value_or("")};
  attributes.take("weight", variation.weight);
  for (const pugi::xml_node child : element.children("parameter")) {
    Attributes parameter(child);
    parameter.take("value", variation.parameters[parameter.take_text("name").value_or("")]);
  }
  return variation;
}

// Attributes cannot repeat, and a custom name could collide with any of them.
bool fits_in_attributes(const Transform& transform, const VariationLookup& lookup) {
  std::set<std::string_view> names;
  return std::ranges::all_of(transform.variations, [&](const Variation& variation) {
    const std::optional<FoundVariation> found = lookup.find(variation.name);
    return found && !found->is_custom && names.insert(variation.name).second;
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

}  // namespace

Transform read_transform(pugi::xml_node element, std::size_t position) {
  Attributes attributes(element);
  Transform transform;
  transform.color = static_cast<double>(position % 2);
  attributes.take("weight", transform.weight);
  take_color(attributes, transform);
  transform.affine = take_affine(attributes, "coefs").value_or(Affine{});
  transform.post_affine = take_affine(attributes, "post");
  transform.xaos = attributes.take_numbers("chaos", 0, kMostTransforms).value_or(std::vector<double>());
  if (std::ranges::count(transform.xaos, 1.0) == std::ssize(transform.xaos)) transform.xaos.clear();
  transform.variations = take_builtin_variations(attributes);
  transform.extras.attributes = attributes.rest();
  for (const pugi::xml_node child : element.children()) {
    if (std::string_view(child.name()) == "variation") {
      transform.variations.push_back(read_variation_element(child));
    } else {
      keep_element(child, transform.extras);
    }
  }
  return transform;
}

void write_transform(pugi::xml_node element, const Transform& transform, const Flame& flame,
                     const VariationLookup& lookup) {
  // flam3 refuses a final transform with a weight.
  const bool is_final = flame.final_transform && &transform == &*flame.final_transform;
  if (!is_final) set_number(element, "weight", transform.weight);
  set_number(element, "color", transform.color);
  // Apophysis and JWildfire read only `symmetry`; flam3 takes whichever comes last.
  set_number(element, "symmetry", 1 - 2 * transform.color_speed);
  set_number(element, "color_speed", transform.color_speed);
  set_number(element, "animate", transform.animate ? 1 : 0);
  if (transform.direct_color != 1) set_number(element, "var_color", transform.direct_color);
  write_variations(element, transform, lookup);
  set_numbers(element, "coefs", transform.affine.coefficients());
  if (transform.post_affine) set_numbers(element, "post", transform.post_affine->coefficients());
  if (!is_final && !transform.xaos.empty()) {
    set_numbers(element, "chaos",
                std::span(transform.xaos).first(std::min(transform.xaos.size(), flame.transforms.size())));
  }
  set_number(element, "opacity", transform.opacity);
  append_extras(element, transform.extras);
}

}  // namespace fw::flame
