// What is being edited. Panels change flame() directly, and commit() makes that an undoable edit,
// so no edit can miss the history.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "editor/document.h"
#include "flame/variation_lookup.h"

namespace fw::editor {

class Session {
 public:
  explicit Session(Document document);

  flame::Flame& flame() { return draft_; }
  [[nodiscard]] const Document& document() const { return document_; }

  // Throws std::runtime_error, having taken the change back, if a number is out of range.
  void commit();
  // Commits, runs `action` on the document and follows where it leads.
  void act(const std::function<void(Document&)>& action);
  // Shows a flame from elsewhere. It joins the open file, unless that is only an untouched preset.
  void adopt(const flame::Flame& flame, bool is_preset = false);

  // The flame as it is drawn: with the last good version of each formula, any solo and any audition.
  flame::Flame shown();
  // Knows the formulas of shown().
  const flame::VariationLookup& lookup();

  // These are null if there is none to select.
  flame::Transform* transform();
  flame::Variation* variation();
  [[nodiscard]] bool final_is_selected() const { return transform_index >= draft_.transforms.size(); }

  // The selected variation's formula.
  struct Source {
    std::string name;
    std::string text;
    bool is_custom = false;
    std::optional<formula::Diagnostic> mistake{};
  };
  std::optional<Source> source();
  // A built-in is forked first.
  void edit_source(const std::string& text);
  void rename_formula(const std::string& wanted);

  // Adds a variation to the selected transform and selects it. With `source` it is a custom one.
  void add_variation(const std::string& name, const std::optional<std::string>& source = {},
                     formula::Phase phase = formula::Phase::Main);

  std::size_t transform_index = 0;  // into all_transforms()
  std::size_t variation_index = 0;
  bool solo = false;  // draws only the selected transform's points
  std::optional<flame::Palette> audition;

 private:
  void begin_flame();
  void check_formulas();

  Document document_;
  flame::Flame draft_;
  std::map<std::string, std::string> checked_sources_;
  std::map<std::string, std::string> good_sources_;
  flame::VariationLookup checked_;
  flame::VariationLookup good_;
};

}  // namespace fw::editor
