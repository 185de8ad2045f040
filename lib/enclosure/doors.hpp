#pragma once

#include "enclosure/outline.hpp"

namespace splinebake {

/// Fits doors to an outline, as the runtime needs them: each reaches whatever it nearly touches, and wherever two edges
/// meet, both have a point. A door that is too small for the level's grid is left with no loops. Throws TooComplex.
void fit_doors(Outline& outline, std::vector<Loops>& doors);

}  // namespace splinebake
