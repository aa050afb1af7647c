// Runs the real window on a virtual display, works it with xdotool and looks at its pixels.
#pragma once

#include <functional>
#include <memory>
#include <nlohmann/json.hpp>
#include <string>

#include "tests/support.h"

namespace fw::test {

class Gui {
 public:
  // `flames` is saved as file() and opened; with none, the window starts as it does for a new user.
  // Without --backend among the `options`, the CPU draws.
  explicit Gui(const std::vector<flame::Entry>& flames = {}, std::vector<std::string> options = {},
               std::vector<std::string> variables = {});

  void start(const std::vector<std::string>& arguments = {});
  void crash() { program_.reset(); }
  int wait_for_exit();

  [[nodiscard]] std::string path(const std::string& name) const { return home_ / name; }
  [[nodiscard]] std::string file() const { return path("test.flame"); }

  // Controls go by the names that the window reports. `across` and `down` go from 0 to 1 over one.
  struct Spot {
    Spot(const char* name, double share_across = 0.5, double share_down = 0.5)
        : control(name), across(share_across), down(share_down) {}
    std::string control;
    double across, down;
  };
  flame::Vec2 place_of(const Spot& spot);
  void point_at(const Spot& spot);
  void click(const Spot& spot, int button = 1, int times = 1);
  void drag(const Spot& from, flame::Vec2 offset, int button = 1);
  void press(const std::string& keys);
  void type(std::string text);
  // Types into a number or text box, replacing what it holds.
  void enter(const Spot& box, const std::string& text);

  double number(const std::string& name) { return report().value(name, -1.0); }
  std::string text(const std::string& name) { return report().value(name, ""); }
  bool shows(const std::string& control) { return report()["controls"].contains(control); }
  void wait_until(const std::string& what, const std::function<bool()>& is_true);
  void wait_for_previews();

  // A control's pixels.
  render::Picture look_at(const std::string& control);
  // The flame's, once it is up to date and fairly clean.
  render::Picture picture();
  // The current flame, after pressing Ctrl+S.
  flame::Flame saved_flame();
  [[nodiscard]] double processor_seconds() const;

 private:
  nlohmann::json report();
  void xdotool(std::vector<std::string> arguments);
  void move_pointer(flame::Vec2 place);
  // Returns once the window has dealt with everything sent so far.
  void catch_up();

  platform::TemporaryFolder home_;
  std::vector<std::string> options_;
  std::vector<std::string> variables_;
  std::unique_ptr<platform::ChildProcess> program_;
  flame::Vec2 pointer_{3, 300};
};

// Between two pictures of the flame: whether they differ by more than grain.
bool differ(const render::Picture& a, const render::Picture& b);

}  // namespace fw::test
