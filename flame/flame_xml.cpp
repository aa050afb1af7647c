#include "flame/flame_xml.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "flame/dialects.h"
#include "flame/palette_xml.h"
#include "flame/spellings.h"
#include "flame/transform_xml.h"
#include "flame/validate.h"
#include "flame/xml_values.h"

namespace fw::flame {
namespace {

// The attributes that are one number each, for reading and for writing.
template <class AnyFlame, class Visit>
void for_each_number(AnyFlame& flame, Visit visit) {
  visit("scale", flame.camera.pixels_per_unit);
  visit("zoom", flame.camera.zoom);
  visit("rotate", flame.camera.rotation_degrees);
  visit("quality", flame.quality);
  visit("supersample", flame.supersample);
  visit("filter", flame.look.filter_radius);
  visit("brightness", flame.look.brightness);
  visit("gamma", flame.look.gamma);
  visit("gamma_threshold", flame.look.gamma_threshold);
  visit("vibrancy", flame.look.vibrancy);
  visit("highlight_power", flame.look.highlight_power);
  visit("estimator_radius", flame.look.estimator_radius);
  visit("estimator_minimum", flame.look.estimator_minimum);
  visit("estimator_curve", flame.look.estimator_curve);
}

// flam3 does not have these, so they are written only where they differ from their defaults.
template <class AnyFlame, class Visit>
void for_each_extension(AnyFlame& flame, Visit visit) {
  auto& lens = flame.camera.lens;
  visit("cam_pitch", lens.pitch, 0);
  visit("cam_yaw", lens.yaw, 0);
  visit("cam_roll", lens.roll, 0);
  visit("cam_perspective", lens.perspective, 0);
  visit("cam_zpos", lens.z_position, 0);
  visit("cam_dof", lens.depth_of_field, 0);
  visit("cam_focus", lens.focus, 0);
  visit("cam_one_sided", lens.one_sided, 0);
  visit("palette_first", flame.palette_first, 0);
  visit("palette_span", flame.palette_span, kPaletteSize);
  visit("contrast", flame.look.contrast, 1);
  visit("saturation", flame.look.saturation, 1);
  visit("coverage", flame.look.coverage, 1);
  visit("red_gain", flame.look.color_gain[0], 1);
  visit("green_gain", flame.look.color_gain[1], 1);
  visit("blue_gain", flame.look.color_gain[2], 1);
}

// A word that is none of `names` stays among the attributes, where it is reported and kept.
std::optional<std::size_t> take_choice(Attributes& attributes, pugi::xml_node element, const char* attribute,
                                       std::span<const char* const> names) {
  const auto found =
      std::find(names.begin(), names.end(), std::string_view(element.attribute(attribute).value()));
  if (found == names.end()) return std::nullopt;
  attributes.take_text(attribute);
  return found - names.begin();
}

ToneCurve take_curve(Attributes& attributes, const char* name) {
  constexpr std::size_t kMostNumbers = 512;
  const std::vector<double> numbers =
      attributes.take_numbers(name, 0, kMostNumbers).value_or(std::vector<double>());
  ToneCurve curve;
  for (std::size_t index = 0; index + 1 < numbers.size(); index += 2)
    curve.push_back({numbers[index], numbers[index + 1]});
  return tidied(curve);
}

void write_curve(pugi::xml_node element, const char* name, const ToneCurve& curve) {
  std::vector<double> numbers;
  for (const Vec2 point : curve) numbers.insert(numbers.end(), {point.x, point.y});
  if (!numbers.empty()) set_numbers(element, name, numbers);
}

void take_settings(Attributes& attributes, pugi::xml_node element, Flame& flame) {
  int version = kFormatVersion;
  attributes.take("flamewright_format", version);
  if (version > kFormatVersion) {
    throw std::runtime_error(fmt::format("it is in format {}, which needs a newer Flamewright", version));
  }
  flame.name = attributes.take_text("name").value_or("");
  attributes.take("oversample", flame.supersample);
  for_each_number(flame, [&](const char* name, auto& value) { attributes.take(name, value); });
  attributes.take("cam_persp", flame.camera.lens.perspective);
  for_each_extension(flame, [&]<class Value>(const char* name, Value& value, double /*usual*/) {
    if (double number = 0; attributes.take(name, number)) value = static_cast<Value>(number);
  });
  if (const auto size = attributes.take_numbers("size", 2, 2)) {
    flame.camera.width = static_cast<int>(std::clamp((*size)[0], -1e9, 1e9));
    flame.camera.height = static_cast<int>(std::clamp((*size)[1], -1e9, 1e9));
  }
  if (const auto center = attributes.take_numbers("center", 2, 2))
    flame.camera.center = {(*center)[0], (*center)[1]};
  if (const auto background = attributes.take_numbers("background", 3, 3)) {
    std::ranges::copy(*background, flame.look.background.begin());
  }
  std::ranges::transform(kToneCurveNames, flame.look.curves.begin(),
                         [&](const char* name) { return take_curve(attributes, name); });
  flame.look.filter_shape = static_cast<FilterShape>(
      take_choice(attributes, element, "filter_shape", kFilterShapeNames).value_or(0));
  flame.blend_palette = take_choice(attributes, element, "palette_mode", std::array{"step", "linear"})
                            .value_or(flame.blend_palette) == 1;
}

bool read_symmetry(pugi::xml_node element, Flame& flame) {
  int order = 0;
  Attributes(element).take("kind", order);
  if (std::abs(order) > kMostTransforms) {
    throw std::runtime_error(
        fmt::format("a symmetry of {} needs more than {} transforms", order, kMostTransforms));
  }
  add_symmetry(flame, order);
  return order != 0;  // flam3 picks one at random for 0
}

// Returns false for an element that the model has no place for.
bool read_child(pugi::xml_node child, const Dialect& dialect, Flame& flame, std::map<int, Color>& stops) {
  const std::string name = lower_case(child.name());
  if (name == "xform") {
    flame.transforms.push_back(read_transform(child, flame.transforms.size(), dialect));
  } else if (name == "finalxform") {
    Transform& added =
        flame.final_transforms.emplace_back(read_transform(child, flame.transforms.size(), dialect));
    added.weight = 0;
    added.xaos.clear();
  } else if (name == "formula") {
    std::string source;
    for (const pugi::xml_node part : child.children()) source += part.value();
    flame.formulas[child.attribute("name").value()] = source;
  } else if (name == "symmetry") {
    return read_symmetry(child, flame);
  } else {
    return read_palette_element(child, stops);
  }
  return true;
}

void take_numbered_palette(Attributes& attributes, Flame& flame) {
  Attributes remaining = attributes;
  int number = -1;
  double hue = 0;
  remaining.take("palette", number);
  if (number < 0) return;
  remaining.take("hue", hue);
  if (const std::optional<Palette> palette = numbered_palette(number, hue)) {
    flame.palette = *palette;
    attributes = remaining;
  }
}

}  // namespace

Flame read_flame(pugi::xml_node element) {
  const Dialect dialect = dialect_of(element);
  const Writer writer = family_of(dialect.writer);
  Flame flame = defaults_of(writer);
  Attributes attributes(element);
  take_settings(attributes, element, flame);
  std::map<int, Color> stops;
  for (const pugi::xml_node child : element.children()) {
    if (!read_child(child, dialect, flame, stops)) keep_element(child, flame.extras);
    if (flame.transforms.size() + flame.final_transforms.size() > kMostTransforms) {
      throw std::runtime_error(fmt::format("it has more than {} transforms", kMostTransforms));
    }
  }
  if (!stops.empty()) flame.palette = palette_from_stops(stops);
  take_numbered_palette(attributes, flame);
  if (int solo = -1; attributes.take("soloxform", solo) && solo >= 0) {
    for (int index = 0; index < std::ssize(flame.transforms); ++index) {
      if (index != solo) flame.transforms[index].opacity = 0;
    }
  }
  flame.extras.attributes = attributes.rest();
  translate(flame, writer);
  validate(flame);
  return flame;
}

void write_flame(pugi::xml_node element, const Flame& flame) {
  element.append_attribute("name") = flame.name.c_str();
  set_number(element, "flamewright_format", kFormatVersion);
  set_numbers(element, "size", std::array<double, 2>{1.0 * flame.camera.width, 1.0 * flame.camera.height});
  set_numbers(element, "center", std::array{flame.camera.center.x, flame.camera.center.y});
  for_each_number(flame, [&](const char* name, auto value) { set_number(element, name, value); });
  set_numbers(element, "background", flame.look.background);
  for (std::size_t curve = 0; curve < kToneCurveNames.size(); ++curve)
    write_curve(element, kToneCurveNames[curve], flame.look.curves[curve]);
  // Left out, these have their defaults, and a word that was not understood is kept in their place.
  if (flame.look.filter_shape != FilterShape::Gaussian) {
    element.append_attribute("filter_shape") =
        kFilterShapeNames[static_cast<std::size_t>(flame.look.filter_shape)];
  }
  for_each_extension(flame, [&](const char* name, double value, double usual) {
    if (value != usual) set_number(element, name, value);
  });
  if (flame.blend_palette) element.append_attribute("palette_mode") = "linear";
  for (const auto& [name, source] : flame.formulas) {
    pugi::xml_node formula = element.append_child("formula");
    formula.append_attribute("name") = name.c_str();
    formula.text() = source.c_str();
  }
  const VariationLookup lookup(flame.formulas);
  for (const Transform& transform : flame.transforms)
    write_transform(element.append_child("xform"), transform, flame, lookup);
  for (const Transform& transform : flame.final_transforms)
    write_transform(element.append_child("finalxform"), transform, flame, lookup);
  write_palette(element, flame.palette);
  append_extras(element, flame.extras);
  if (element.attribute("palette_mode").empty())
    element.append_attribute("palette_mode") = "step";  // Fractorium assumes linear
}

}  // namespace fw::flame
