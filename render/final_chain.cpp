#include "render/final_chain.h"

#include "formula/optimize.h"
#include "platform/embedded.h"

namespace fw::embedded {
Files lens_formula();
}  // namespace fw::embedded

namespace fw::render {
namespace {

using formula::Op;
using formula::ValueId;

FinalChain lens_link(const flame::Lens& lens) {
  static const flame::VariationLookup lookup(
      {{"lens", std::string(embedded::lens_formula().front().contents)}});
  const flame::Transform transform{.color_speed = 0,
                                   .variations = {{"lens",
                                                   1,
                                                   {{"pitch", lens.pitch},
                                                    {"yaw", lens.yaw},
                                                    {"roll", lens.roll},
                                                    {"perspective", lens.perspective},
                                                    {"z_position", lens.z_position},
                                                    {"depth_of_field", lens.depth_of_field},
                                                    {"focus", lens.focus},
                                                    {"one_sided", lens.one_sided ? 1 : 0}}}}};
  const TransformProgram program(transform, lookup);
  return {program.build(), program.numbers()};
}

// Each link's own chance becomes part of the program.
FinalChain joined(const std::vector<FinalChain>& links) {
  formula::Builder builder;
  FinalChain chain;
  std::vector<ValueId> point = {builder.input(kX), builder.input(kY),   builder.input(kColor),
                                builder.input(kZ), builder.constant(0), builder.input(kPaint)};
  const auto number = [&](double value) {
    chain.numbers.push_back(value);
    return builder.uniform(chain.numbers.size() - 1);
  };
  for (const FinalChain& link : links) {
    std::vector<ValueId> moved =
        replay(link.program, builder, point, [&](std::size_t index) { return number(link.numbers[index]); });
    moved[kHidden] = builder.apply(Op::Or, moved[kHidden], point[kHidden]);
    const ValueId applies = builder.apply(Op::Less, builder.apply(Op::Random), number(link.chance));
    for (std::size_t field = 0; field < point.size(); ++field)
      point[field] = builder.apply(Op::Select, applies, moved[field], point[field]);
    if (builder.size() > 5 * formula::kMostOperations || builder.work() > 2 * formula::kMostWorkPerPoint) {
      throw std::runtime_error("the final transforms are together too much work for each point");
    }
  }
  chain.program = builder.finish(point);
  return chain;
}

}  // namespace

std::optional<FinalChain> final_chain(const flame::Flame& flame, const flame::VariationLookup& lookup) {
  std::vector<FinalChain> links;
  for (const flame::Transform& transform : flame.final_transforms) {
    const TransformProgram program(transform, lookup);
    links.push_back({program.build(), program.numbers(), transform.opacity});
  }
  if (flame.camera.lens.is_active()) links.push_back(lens_link(flame.camera.lens));
  if (links.empty()) return std::nullopt;
  return links.size() == 1 ? links.front() : joined(links);
}

}  // namespace fw::render
