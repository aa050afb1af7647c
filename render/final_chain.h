// Everything between the chaos game and the histogram, as one program: the final transforms, the 3D camera,
// then the choice of a palette entry for painted points.
#pragma once

#include <list>

#include "render/transform_program.h"

namespace fw::render {

// Holds references to the flame's final transforms.
class FinalChain {
 public:
  FinalChain(const flame::Flame& flame, const flame::VariationLookup& lookup, bool paints);
  FinalChain(const FinalChain&) = delete;
  FinalChain& operator=(const FinalChain&) = delete;

  [[nodiscard]] bool empty() const { return links_.empty(); }
  // These three are as TransformProgram's.
  [[nodiscard]] std::string structure() const;
  [[nodiscard]] formula::Program build() const;
  [[nodiscard]] std::vector<double> numbers(double time) const;
  // That the whole program is applied.
  [[nodiscard]] double chance() const { return links_.size() == 1 ? links_.front().chance : 1; }

 private:
  struct Link {
    TransformProgram program;
    double chance;
  };

  void add_own_link(flame::Variation variation);

  std::list<flame::Transform> own_transforms_;
  std::vector<Link> links_;
};

// The palette that the chain's entries refer to where points are painted.
flame::Palette palette_for_painting(const flame::Palette& gradient, double paint_gain);

}  // namespace fw::render
