#include "flame/support.h"

#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>

#include "flame/variation_lookup.h"
#include "flame/xml_values.h"

namespace fw::flame {
namespace {

bool is_among(std::string_view name, std::initializer_list<std::string_view> patterns) {
  return std::ranges::any_of(patterns, [&](std::string_view pattern) {
    return pattern.ends_with('*') ? name.starts_with(pattern.substr(0, pattern.size() - 1)) : name == pattern;
  });
}

// Notes, animation settings and other programs' tuning.
bool leaves_a_still_alone(std::string_view attribute) {
  return is_among(attribute, {"version",
                              "time",
                              "nick",
                              "url",
                              "notes",
                              "brood",
                              "genebank",
                              "parents",
                              "singularity",
                              "plugins",
                              "new_linear",
                              "passes",
                              "batches",
                              "sub_batch_size",
                              "fuse",
                              "rand_range",
                              "hue",
                              "temporal_*",
                              "interpolation*",
                              "palette_interpolation",
                              "hsv_rgb_palette_blend",
                              "rotations*",
                              "seconds_per_rotation",
                              "blend_*",
                              "linear_blend",
                              "rotate_xforms_cw",
                              "stagger",
                              "flam3h_*",
                              "xmlns*"});
}

// Apophysis's curves are lists of x, y and a weight.
bool is_straight(const std::vector<double>& curve) {
  for (std::size_t point = 0; point + 1 < curve.size(); point += 3) {
    if (curve[point] != curve[point + 1]) return false;
  }
  return true;
}

std::optional<Unsupported> judge_flame_attribute(const std::string& name, const std::string& value,
                                                 const Flame& flame) {
  if (leaves_a_still_alone(name)) return std::nullopt;
  const std::vector<double> numbers = parse_numbers(value).value_or(std::vector<double>());
  const bool is_zero = numbers == std::vector<double>{0};
  bool matters = true;
  if (name == "palette") {
    if (numbers == std::vector<double>{-1}) return std::nullopt;
    return Unsupported{
        fmt::format("palette {} (install flam3's flam3-palettes.xml, or name it in $flam3_palettes)", value),
        true};
  }
  if (name == "filter_shape" || name == "palette_mode")
    return Unsupported{fmt::format("{} '{}'", name, value), true};
  if (is_among(name, {"cam_pitch", "cam_yaw", "cam_roll", "cam_persp*", "cam_zpos", "cam_dof", "logscale_k2",
                      "blur_curve"})) {
    matters = !is_zero;
  } else if (name == "curves") {
    matters = !is_straight(numbers);
  } else if (name == "angle") {
    matters = !is_zero && flame.camera.rotation_degrees == 0;  // Apophysis writes `rotate` as well
  } else if (name == "enable_de") {
    matters = is_zero && flame.look.estimator_radius > 0;
    return matters ? std::optional(Unsupported{name, false}) : std::nullopt;
  } else {
    return Unsupported{name, false};
  }
  return matters ? std::optional(Unsupported{name, true}) : std::nullopt;
}

bool is_unused_parameter(const std::string& name, const Transform& transform) {
  const VariationLookup builtins;
  for (std::size_t split = name.find('_'); split != std::string::npos; split = name.find('_', split + 1)) {
    const std::string owner = name.substr(0, split);
    // An unknown variation is reported once, without its parameters.
    if (std::ranges::count(transform.extras.attributes, owner,
                           [](const auto& other) { return other.first; }) > 0)
      return true;
    const std::optional<FoundVariation> found = builtins.find(owner);
    if (found && std::ranges::count(found->formula.variation().parameters, name.substr(split + 1),
                                    &formula::Parameter::name) > 0) {
      return true;
    }
  }
  return false;
}

class Findings {
 public:
  void add(const Unsupported& finding) {
    if (std::ranges::count(all_, finding) == 0) all_.push_back(finding);
  }

  void add_elements(const Extras& extras) {
    for (const std::string& xml : extras.elements) {
      const std::string name = xml.substr(1, xml.find_first_of(" />") - 1);
      if (is_among(name, {"!--*", "edit", "motion", "flame_motion"})) continue;
      add({"<" + name + ">", is_among(name, {"finalxform", "symmetry", "palette", "layer"})});
    }
  }

  void add_transform(const Transform& transform, const VariationLookup& lookup) {
    for (const Variation& variation : transform.variations) {
      if (lookup.find(variation.name)) continue;
      auto mistake = lookup.mistakes().find(variation.name);
      if (mistake == lookup.mistakes().end())
        mistake = lookup.mistakes().find(split_phase(variation.name).second);
      const bool is_broken = mistake != lookup.mistakes().end();
      add({is_broken ? mistake->first + ":" + mistake->second.to_string() : variation.name, true});
    }
    for (const auto& [name, value] : transform.extras.attributes) {
      // Depth shows only through the 3D camera, which is reported by itself.
      if (is_among(name, {"name", "animate_*", "amw_amp", "waves2_scalez", "waves2_freqz"})) continue;
      const std::optional<std::vector<double>> numbers = parse_numbers(value);
      if (numbers == std::vector<double>{0} || is_unused_parameter(name, transform)) continue;
      add({name, numbers && numbers->size() == 1});
    }
    add_elements(transform.extras);
  }

  std::vector<Unsupported> take() { return std::move(all_); }

 private:
  std::vector<Unsupported> all_;
};

}  // namespace

std::vector<Unsupported> find_unsupported(const Flame& flame) {
  Findings findings;
  const VariationLookup lookup(flame.formulas);
  for (const Transform* transform : all_transforms(flame)) findings.add_transform(*transform, lookup);
  for (const auto& [name, value] : flame.extras.attributes) {
    if (const std::optional<Unsupported> finding = judge_flame_attribute(name, value, flame))
      findings.add(*finding);
  }
  findings.add_elements(flame.extras);
  return findings.take();
}

std::string list_of(const std::vector<Unsupported>& unsupported) {
  std::string list;
  for (const Unsupported& item : unsupported) list += (list.empty() ? "" : ", ") + item.what;
  return list;
}

}  // namespace fw::flame
