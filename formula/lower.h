// Checks a formula's names and types while turning it into instructions. Calls are inlined.
#pragma once

#include "formula/formula.h"

namespace fw::formula {

// Throws Diagnostic, though never for a formula that has compiled.
VariationOutputs lower(const Formula& formula, Builder& builder, const VariationInputs& inputs);

// Finds the mistakes in helper functions that nothing calls yet. Throws Diagnostic.
void check_functions(const Formula& formula);

}  // namespace fw::formula
