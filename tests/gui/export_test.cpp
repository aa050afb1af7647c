// The export dialog's longer jobs.
#include "tests/gui/driver.h"
#include "tests/output/exporting.h"

namespace fw::test {
namespace {

void export_to(Gui& gui, const std::string& name) {
  gui.enter("Export file", gui.path(name));
  gui.click("Export");
  gui.wait_until(name, [&] {
    return gui.text("notice").starts_with("Exported " + gui.path(name.substr(0, name.find('.'))));
  });
}

TEST_SUITE("gui") {
  TEST_CASE("export a loop's frames and a pack, as the command line does") {
    flame::Flame flame = swirls(48, 32);
    flame.quality = 500;
    flame.timing.frames = 4;
    Gui gui({flame, sierpinski()});
    gui.press("ctrl+e");
    gui.click("Animation");
    export_to(gui, "loop.png");
    CHECK(names_in(gui.path("loop")).size() == 4);
    REQUIRE(flamewright(
                {"render", gui.file(), "--loop", "--frame", "3", "--backend", "cpu", "-o", gui.path("3.png")})
                .status == 0);
    CHECK(file_difference(gui.path("loop/0003.png"), gui.path("3.png")) == 0);
    gui.press("ctrl+e");
    gui.click("Every flame");
    export_to(gui, "pack.jpg");
    CHECK(names_in(gui.path("pack")).size() == 2);
  }

  TEST_CASE("pause an export and go on, then make another picture from its samples") {
    flame::Flame flame = swirls(48, 32);
    flame.quality = 1e9;
    Gui gui({flame});
    gui.press("ctrl+e");
    gui.click("Long and large renders");
    gui.click("Keep the samples");
    gui.enter("Export file", gui.path("a.png"));
    gui.click("Export");
    gui.click("Pause export");
    gui.wait_until("the pause", [&] { return gui.text("notice").starts_with("The export is paused"); });
    const std::uint64_t paused_at = output::read_saved_strip(gui.path("a.fwr")).iterations;
    gui.enter("Quality", "1");
    export_to(gui, "a.png");
    CHECK(output::read_saved_strip(gui.path("a.fwr")).iterations == paused_at);

    gui.press("ctrl+e");
    gui.click("Saved");
    gui.click("Open a saved render...");
    gui.enter("File name", gui.path("a.fwr"));
    gui.wait_until("the saved flame", [&] { return gui.shows("a.fwr"); });
    gui.enter("Quality", "1");
    export_to(gui, "b.png");
    CHECK(file_difference(gui.path("a.png"), gui.path("b.png")) == 0);
  }
}

}  // namespace
}  // namespace fw::test
