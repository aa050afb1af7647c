#include "editor/session.h"

#include <algorithm>

#include "flame/edits.h"
#include "flame/validate.h"

namespace fw::editor {

Session::Session(Document document) : document_(std::move(document)), draft_(document_.flame()) {
  begin_flame();
}

// A flame's own formula is the likeliest thing to be edited.
void Session::begin_flame() {
  checked_sources_ = good_sources_ = {};
  checked_ = good_ = flame::VariationLookup();
  solo = false;
  const std::vector<flame::Transform*> transforms = all_transforms(draft_);
  for (transform_index = 0; transform_index < transforms.size(); ++transform_index) {
    for (variation_index = 0; variation_index < transforms[transform_index]->variations.size();
         ++variation_index) {
      if (const std::optional<Source> found = source(); found && found->is_custom) return;
    }
  }
  transform_index = variation_index = 0;
}

void Session::commit() {
  if (draft_ == document_.flame()) return;
  try {
    validate(draft_);
  } catch (const std::runtime_error&) {
    draft_ = document_.flame();
    throw;
  }
  document_.change(draft_);
}

void Session::act(const std::function<void(Document&)>& action) {
  commit();
  const auto identity = [&] {
    return std::tuple(document_.contents().extras, document_.contents().index,
                      document_.contents().entries.size());
  };
  const auto before = identity();
  action(document_);
  draft_ = document_.flame();
  if (identity() != before) begin_flame();
}

void Session::adopt(const flame::Flame& flame, bool is_preset) {
  act([&](Document& document) {
    if (!document.path().empty() || document.modified() || document.can_undo() || document.can_redo())
      return document.add({flame});
    document = Document({{flame}});
    if (!is_preset) document.forget_saving();
  });
}

void Session::check_formulas() {
  if (checked_sources_ == draft_.formulas) return;
  checked_sources_ = draft_.formulas;
  checked_ = flame::VariationLookup(checked_sources_);
  std::erase_if(good_sources_, [&](const auto& good) { return !checked_sources_.contains(good.first); });
  for (const auto& [name, text] : checked_sources_) {
    if (!checked_.mistakes().contains(name) || !good_sources_.contains(name)) good_sources_[name] = text;
  }
  good_ = checked_.mistakes().empty() ? checked_ : flame::VariationLookup(good_sources_);
}

const flame::VariationLookup& Session::lookup() {
  check_formulas();
  return good_;
}

flame::Flame Session::shown() {
  check_formulas();
  flame::Flame result = draft_;
  result.formulas = good_sources_;
  result.palette = audition.value_or(result.palette);
  for (std::size_t index = 0; solo && !final_is_selected() && index < result.transforms.size(); ++index) {
    result.transforms[index].opacity = index == transform_index ? 1 : 0;
  }
  return result;
}

flame::Transform* Session::transform() {
  const std::vector<flame::Transform*> transforms = all_transforms(draft_);
  if (transforms.empty()) return nullptr;
  transform_index = std::min(transform_index, transforms.size() - 1);
  return transforms[transform_index];
}

flame::Variation* Session::variation() {
  flame::Transform* const selected = transform();
  if (selected == nullptr || selected->variations.empty()) return nullptr;
  variation_index = std::min(variation_index, selected->variations.size() - 1);
  return &selected->variations[variation_index];
}

std::optional<Session::Source> Session::source() {
  const flame::Variation* const selected = variation();
  if (selected == nullptr) return std::nullopt;
  check_formulas();
  if (const std::string* name = custom_name(draft_, selected->name)) {
    const auto mistake = checked_.mistakes().find(*name);
    return Source{*name, draft_.formulas.at(*name), true,
                  mistake == checked_.mistakes().end() ? std::nullopt : std::optional(mistake->second)};
  }
  const std::optional<flame::FoundVariation> found = good_.find(selected->name);
  return found ? std::optional(Source{found->formula_name, found->formula.source()}) : std::nullopt;
}

void Session::edit_source(const std::string& text) {
  std::optional<Source> edited = source();
  if (!edited) return;
  flame::Variation& selected = *variation();
  const std::optional<flame::FoundVariation> before = good_.find(selected.name);
  if (!edited->is_custom) {
    const formula::Phase phase = flame::split_phase(selected.name).first;
    edited->name = free_formula_name(draft_, "my_" + edited->name);
    draft_.formulas[edited->name] = edited->text;
    selected.name = flame::with_phase(phase, edited->name);
    check_formulas();
  }
  draft_.formulas[edited->name] = text;

  // Editing a starting value is a way to set the parameter.
  const std::optional<flame::FoundVariation> after = lookup().find(selected.name);
  if (!before || !after) return;
  for (const formula::Parameter& old : before->formula.variation().parameters) {
    for (const formula::Parameter& parameter : after->formula.variation().parameters) {
      if (parameter.name == old.name && parameter.initial != old.initial) selected.parameters.erase(old.name);
    }
  }
}

void Session::rename_formula(const std::string& wanted) {
  const std::optional<Source> renamed = source();
  if (!renamed || !renamed->is_custom || wanted == renamed->name) return;
  const std::string name = free_formula_name(draft_, wanted);
  good_sources_[name] = good_sources_[renamed->name];
  flame::rename_formula(draft_, renamed->name, name);
}

void Session::add_variation(const std::string& name, const std::optional<std::string>& source,
                            formula::Phase phase) {
  if (transform() == nullptr) add_transform(draft_, {.weight = 0.5});
  flame::Flame home;
  if (source) home.formulas[name] = *source;
  flame::Variation added = import_transform(draft_, home, {.variations = {{name}}}).variations.front();
  if (flame::split_phase(added.name).first == formula::Phase::Main)
    added.name = flame::with_phase(phase, added.name);
  std::vector<flame::Variation>& variations = transform()->variations;
  const std::optional<flame::FoundVariation> found = lookup().find(added.name);
  const bool is_summed = !found || found->phase == formula::Phase::Main;
  // A new transform's placeholder gives way.
  if (is_summed && variations == std::vector<flame::Variation>{{"linear"}}) variations.clear();
  // Beside others it starts small, so that the flame is bent and not lost.
  added.weight = is_summed && !variations.empty() ? 0.25 : 1;
  variation_index = std::ranges::find(variations, added.name, &flame::Variation::name) - variations.begin();
  if (variation_index == variations.size()) variations.push_back(added);
}

}  // namespace fw::editor
