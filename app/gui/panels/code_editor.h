// A text editor for formulas. Undo is the document's.
#pragma once

#include <imgui.h>

#include <optional>
#include <string>
#include <vector>

#include "editor/formula_text.h"

namespace fw::gui {

class CodeEditor {
 public:
  // Returns the new text if it was edited.
  std::optional<std::string> draw(const std::string& text, const std::optional<formula::Diagnostic>& mistake,
                                  float height);
  // Takes the keyboard at the next draw, with everything selected.
  void take_focus() { wants_focus_ = true; }
  // Of the call at the caret.
  [[nodiscard]] std::string signature() const;

 private:
  struct Scrub {
    editor::TextRange range;
    std::string original;
  };

  [[nodiscard]] ImVec2 place_of(std::size_t offset) const;
  [[nodiscard]] std::size_t offset_at(ImVec2 point, float rounding) const;
  void handle_pointer();
  void handle_keys();
  bool handle_completion_keys();
  void handle_clipboard();
  void draw_text(const std::optional<formula::Diagnostic>& mistake) const;
  void fill_behind(editor::TextRange range, ImU32 color) const;
  void draw_completions() const;

  editor::TextBuffer buffer_;
  bool has_focus_ = false;
  bool wants_focus_ = false;
  std::optional<Scrub> scrub_;
  std::optional<editor::TextRange> number_under_pointer_;
  std::vector<editor::Completion> completions_;
  std::size_t completion_ = 0;
  ImVec2 origin_;  // of the first character
  ImVec2 cell_;
};

}  // namespace fw::gui
