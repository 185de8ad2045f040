#pragma once

#include <span>
#include "sweep/spine.hpp"

namespace splinebake {

/// The drawn parts of a spine with a length. `pattern` is an even count of lengths with a positive sum.
/// Throws TooComplex.
std::vector<Spine> dashes_of(const Spine& spine, std::span<const double> pattern, double offset);

}  // namespace splinebake
