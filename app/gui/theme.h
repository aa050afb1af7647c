#pragma once

#include <imgui.h>

#include <cstddef>

#include "flame/palette.h"

namespace fw::gui {

inline constexpr ImU32 kAccent = IM_COL32(255, 164, 72, 255);
inline constexpr ImU32 kAlarm = IM_COL32(255, 112, 104, 255);
inline constexpr ImU32 kCaution = IM_COL32(240, 205, 110, 255);
inline constexpr ImU32 kWell = IM_COL32(13, 14, 18, 255);  // behind code and diagrams
inline constexpr ImU32 kOutline = IM_COL32(0, 0, 0, 210);

void load_fonts();
void apply_theme(float scale);
ImFont* code_font();

// The interface's unit of length.
inline float em(float count = 1) { return count * ImGui::GetFontSize(); }

// Tells transforms apart, in triangles, markers and lists. The final one is white.
ImU32 transform_color(std::size_t index, bool is_final);

inline ImU32 packed(const flame::Color& color) {
  return ImGui::GetColorU32(ImVec4(color.red / 255, color.green / 255, color.blue / 255, 1));
}

}  // namespace fw::gui
