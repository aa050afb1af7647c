#include <algorithm>
#include <pugixml.hpp>
#include <set>

#include "flame/flam3_names.h"
#include "flame/transform_xml.h"
#include "flame/xml_values.h"
#include "formula/evaluator.h"
#include "formula/library.h"
#include "render/transform_program.h"
#include "tests/support.h"

namespace fw::test {
namespace {

void check_maps(render::Backend& backend, const render::TransformProgram& transform,
                const std::vector<double>& numbers) {
  for (std::size_t at = 0; at < numbers.size(); at += 4) {
    const std::vector<render::FormulaInput> point = {
        {static_cast<float>(numbers[at]), static_cast<float>(numbers[at + 1])}};
    const render::FormulaOutput result =
        backend.evaluate(transform.build(), transform.numbers(), point, 0)[0];
    const flame::Vec2 expected{numbers[at + 2], numbers[at + 3]};
    INFO("at ", numbers[at], ", ", numbers[at + 1], ": ", result[0], ", ", result[1]);
    CHECK((flame::Vec2{result[0], result[1]} - expected).length() < 3e-4 * (0.2 + expected.length()));
  }
}

// Each of flam3's percentiles must have about that share of our results below it.
void check_scatters(render::Backend& backend, const render::TransformProgram& transform,
                    const std::vector<double>& numbers) {
  constexpr int kDraws = 8000;
  for (std::size_t at = 0; at < numbers.size(); at += 10) {
    const std::vector<render::FormulaInput> points(
        kDraws, {static_cast<float>(numbers[at]), static_cast<float>(numbers[at + 1])});
    const auto results = backend.evaluate(transform.build(), transform.numbers(), points, 1);
    for (std::size_t mark = 0; mark < 8; ++mark) {
      const double level = numbers[at + 2 + mark];
      const auto share_below = [&](double limit) {
        return 1.0 *
               std::ranges::count_if(results, [&](const auto& result) { return result[mark / 4] < limit; }) /
               kDraws;
      };
      const double share = std::array{0.1, 0.3, 0.7, 0.9}[mark % 4];
      const double blur = 2e-4 * (0.1 + std::abs(level));
      CHECK(share_below(level - blur) < share + 0.025);
      CHECK(share_below(level + blur) > share - 0.025);
    }
  }
}

BACKEND_TEST("all 99 of flam3's variations give flam3's numbers") {
  pugi::xml_document expectations;
  REQUIRE(expectations.load_string(embedded::test_files().front().contents.data()));
  std::set<std::string> seen;
  for (const pugi::xml_node element : expectations.child("flame").children("xform")) {
    const flame::Transform transform = flame::read_transform(element, 0);
    const std::string name = transform.variations.at(0).name;
    CAPTURE(name);
    seen.insert(name);
    const std::vector<double> numbers =
        flame::parse_numbers(element.first_child().text().get()).value_or(std::vector<double>());
    REQUIRE(numbers.size() >= 20);
    (element.child("maps").empty() ? check_scatters : check_maps)(
        backend, {transform, flame::VariationLookup()}, numbers);
  }
  CHECK(seen == std::set<std::string>(flame::kFlam3Variations.begin(), flame::kFlam3Variations.end()));
}

BACKEND_TEST("at singular points, every variation is lost or kept as it is in double precision") {
  const std::vector<render::FormulaInput> points = {{0, 0},  {1, 0}, {-1, 0},       {0, 1},
                                                    {0, -1}, {1, 1}, {-0.5F, 0.5F}, {NAN, NAN}};
  for (const std::string_view name : formula::builtin_names()) {
    const formula::Formula& formula = *formula::find_builtin(name);
    const formula::Program program = formula.program();
    const bool is_random =
        std::ranges::count(program.code, formula::Op::Random, &formula::Instruction::op) > 0;
    const auto results = backend.evaluate(program, formula.initial_uniforms(), points, 0);
    for (std::size_t index = 0; index < points.size(); ++index) {
      const auto exact = evaluate(program, std::vector<double>(points[index].begin(), points[index].end()),
                                  formula.initial_uniforms(), [] { return 0.3; });
      const flame::Vec2 expected{exact[0], exact[1]};
      const flame::Vec2 found{results[index][0], results[index][1]};
      INFO(std::string(name), " at ", points[index][0], ", ", points[index][1], ": ", found.x, ", ", found.y,
           " for ", expected.x, ", ", expected.y);
      if (is_random) {
        CHECK(std::isfinite(found.length()) == std::isfinite(expected.length()));
      } else if (expected.length() < 1e4) {
        // The square root turns a rounding error at zero into a thousandth.
        CHECK((found - expected).length() < 3e-3 * (1 + expected.length()));
      } else {
        CHECK_FALSE(found.length() < 1e3);
      }
    }
  }
}

}  // namespace
}  // namespace fw::test
