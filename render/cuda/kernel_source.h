// CUDA text for scenes, and the block of numbers that goes with it. Needs no GPU.
#pragma once

#include <string>
#include <vector>

#include "jit/compiler.h"
#include "render/scene.h"

namespace fw::render {

// Depends only on the scene's structure.
std::string iterate_source(const Scene& scene, int points_per_thread);
std::string evaluate_source(const formula::Program& program);
// The kernels that are the same for every flame.
std::string histogram_source();

std::string compile_kernels(const jit::Compiler& compiler, const std::string& source, int architecture);

// The contents of the `numbers` array in iterate_source, and each transform's choice word.
struct NumberBlock {
  std::vector<u32> numbers;
  std::vector<u32> choices;
};
NumberBlock number_block(const Scene& scene);

}  // namespace fw::render
