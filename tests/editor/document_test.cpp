#include <semaphore>

#include "editor/formula_shelf.h"
#include "editor/recovery.h"
#include "editor/session.h"
#include "editor/settings.h"
#include "output/png_reader.h"
#include "platform/files.h"
#include "tests/support.h"

namespace fw::test {
namespace {

using editor::Document;

flame::Flame named(const std::string& name) {
  flame::Flame flame = sierpinski();
  flame.name = name;
  return flame;
}

TEST_SUITE("editor") {
  TEST_CASE("changes join into steps, which undo across flames") {
    Document document({{named("a"), flame::Unreadable{"b", "broken", "<flame size=\"x\"/>"}, named("c")}});
    document.change(named("a1"));
    document.change(named("a2"));
    CHECK_FALSE(document.select(1));
    CHECK(document.select(2));
    document.change(named("c1"));
    CHECK(document.remove_current());
    CHECK_FALSE(document.remove_current());
    for (const char* name : {"c1", "c", "a"}) {
      document.undo();
      CHECK(document.flame().name == name);
    }
    CHECK_FALSE((document.modified() || document.can_undo()));
    document.redo();
    CHECK(document.flame().name == "a2");
    document.change(named("a3"));
    CHECK_FALSE(document.can_redo());
  }

  TEST_CASE("saving keeps the file's other flames, and does not overwrite a stranger's change") {
    const platform::TemporaryFolder folder;
    platform::write_file(
        folder / "f.flame",
        R"(<flames><flame name="a"/><flame name="b" size="x"/><flame name="c" odd="1"/></flames>)");
    Document document(flame::load_flames(folder / "f.flame"), folder / "f.flame");
    document.change(named("a1"));
    document.save();
    CHECK_FALSE(document.modified());
    for (const char* part : {R"(name="a1")", R"(size="x")", R"(odd="1")"})
      CHECK_MENTIONS(contents_of(folder / "f.flame"), part);
    editor::append_to_file(folder / "f.flame", named("d"));
    std::filesystem::last_write_time(folder / "f.flame", {});
    CHECK_MENTIONS(failure_of([&] { document.save(); }), "changed by something else");
    CHECK(flame::load_flames(folder / "f.flame").entries.size() == 4);
  }

  TEST_CASE("a preset gives way to the next, but work never does") {
    editor::Session session(Document({{named("first")}}));
    session.adopt(named("second"), true);
    CHECK(session.document().contents().entries.size() == 1);
    session.flame().look.gamma = 2;
    session.adopt(named("third"), true);
    CHECK(session.document().contents().file().flame(0).look.gamma == 2);
    CHECK(session.flame().name == "third");
  }

  TEST_CASE("a number out of range is refused, so every document can be opened again") {
    editor::Session session(Document({{sierpinski()}}));
    session.flame().look.gamma = 0;
    CHECK_MENTIONS(failure_of([&] { session.commit(); }), "gamma");
    CHECK(session.flame() == sierpinski());
  }

  TEST_CASE("typing forks a built-in, and a mistake keeps both the text and the last good picture") {
    editor::Session session(Document({{sierpinski()}}));
    session.edit_source("p +");
    CHECK(session.flame().formulas.at("my_linear") == "p +");
    CHECK_MENTIONS(session.shown().formulas.at("my_linear"), "variation linear");
    CHECK(session.flame().transforms[1].variations[0].name == "linear");
    session.edit_source("variation v(k = 1) { k * p }");
    session.variation()->parameters["k"] = 5;
    session.edit_source("variation v(k = 1) { k * p * }");
    session.rename_formula("mine");
    CHECK(session.shown().formulas.at("mine") == "variation v(k = 1) { k * p }");
    CHECK(session.variation()->parameters.at("k") == 5);
    session.edit_source("variation v(k = 2) { k * p }");
    CHECK(session.variation()->parameters.empty());
  }

  TEST_CASE("solo and auditions show, but are not edits") {
    editor::Session session(Document({{sierpinski()}}));
    session.transform_index = 1;
    session.solo = true;
    session.audition = flame::Palette();
    const flame::Flame shown = session.shown();
    CHECK((shown.transforms[0].opacity == 0 && shown.transforms[1].opacity == 1 &&
           shown.palette.back() == flame::Color()));
    session.commit();
    CHECK_FALSE(session.document().modified());
  }

  TEST_CASE("a flame follows its library file only while the two were the same") {
    const platform::TemporaryFolder folder;
    std::counting_semaphore<> woken(0);
    platform::write_file(folder / "own.fw", "p / 2");
    editor::FormulaShelf shelf(folder.path(), [&] { woken.release(); });
    flame::Flame flame = flame_of("p / 2");
    const auto save_outside = [&](const std::string& source) {
      platform::write_file(folder / "own.fw", source);
      while (shelf.formulas().at("own") != source) {
        REQUIRE(woken.try_acquire_for(std::chrono::seconds(20)));
        shelf.refresh(flame);
      }
    };
    shelf.refresh(flame);
    save_outside("p / 3");
    CHECK(flame.formulas.at("own") == "p / 3");
    flame = flame_of("sin(p)");
    save_outside("p / 4");
    CHECK(flame.formulas.at("own") == "sin(p)");
    CHECK_MENTIONS(failure_of([&] { shelf.store("../up", "p"); }), "cannot be a file's name");
  }

  TEST_CASE("unsaved work is recovered once its window has gone, and not before") {
    const platform::TemporaryFolder folder;
    Document document({{named("a"), named("b")}}, "/somewhere/f.flame");
    document.select(1);
    document.change(named("b1"));
    editor::Recovery(folder.path()).keep(document);
    {
      editor::Recovery second(folder.path());
      const Document recovered = second.recovered().value_or(Document({{named("none")}}));
      CHECK(recovered.contents().file() == document.contents().file());
      CHECK((recovered.flame().name == "b1" && recovered.path() == "/somewhere/f.flame" &&
             recovered.modified()));
      CHECK_FALSE(editor::Recovery(folder.path()).recovered());
      second.discard();
    }
    CHECK_FALSE(editor::Recovery(folder.path()).recovered());
  }

  TEST_CASE("settings come back, and damage gives the defaults") {
    const platform::TemporaryFolder folder;
    editor::Settings settings;
    settings.side_width = 33;
    for (const char* file : {"a.flame", "b.flame", "a.flame"}) settings.note_file(folder / file);
    CHECK(settings.recent_files == std::vector{folder / "a.flame", folder / "b.flame"});
    save_settings(folder / "new/settings.json", settings);
    CHECK(editor::load_settings(folder / "new/settings.json") == settings);
    platform::write_file(folder / "bad.json", R"({"side_width": "wide")");
    CHECK(editor::load_settings(folder / "bad.json") == editor::Settings());
  }
}

}  // namespace
}  // namespace fw::test
