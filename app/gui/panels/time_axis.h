// The timeline's ruler and lanes share one scale.
#pragma once

#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>

#include "app/gui/report.h"
#include "app/gui/theme.h"
#include "editor/playback.h"

namespace fw::gui {

struct TimeAxis {
  float left;  // of the lanes, on screen
  float width;
  editor::FrameScale scale;

  // The ends are inset, so that a key there is whole.
  [[nodiscard]] static float inset() { return em(0.6F); }
  [[nodiscard]] float x_of(double time) const {
    return std::round(left + inset() + static_cast<float>(time) * (width - 2 * inset()));
  }
  [[nodiscard]] double time_at(float x) const {
    return std::clamp<double>((x - left - inset()) / (width - 2 * inset()), 0, 1);
  }
  [[nodiscard]] double pointer_time() const { return time_at(ImGui::GetMousePos().x); }

  // Adds a control at the height of the cursor, and returns its box. Its place is reported from time 0 to 1.
  [[nodiscard]] ImRect add_lane(const std::string& name, float height) const {
    const float top = ImGui::GetCursorScreenPos().y;
    const ImRect box(left, top, left + width, top + height);
    ImGui::SetCursorScreenPos(box.Min);
    ImGui::InvisibleButton("lane", box.GetSize());
    if (ImGui::IsItemVisible()) report_place(name, {x_of(0), box.Min.y}, {x_of(1), box.Max.y});
    ImGui::GetWindowDrawList()->AddRectFilled(box.Min, box.Max, kWell, em(0.2F));
    return box;
  }

  void draw_playhead(const ImRect& box, double time) const {
    ImGui::GetWindowDrawList()->AddRectFilled({x_of(time) - 1, box.Min.y}, {x_of(time) + 1, box.Max.y},
                                              kAccent);
  }
};

}  // namespace fw::gui
