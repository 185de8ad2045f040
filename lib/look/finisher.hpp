#pragma once

#include "look/visual.hpp"
#include "shape/shaper.hpp"

namespace splinebake {

/// Gives each form of a mould its coat, bevel and skin. If a sweep bends too tightly, it says where. Throws TooComplex.
Look look_of(Shaper& shaper, std::optional<Vec3>& tight_bend);

}  // namespace splinebake
