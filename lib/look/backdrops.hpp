#pragma once

#include "look/stacking.hpp"
#include "look/travels.hpp"

namespace splinebake {

/// Moves flat decor behind the thick shapes that are painted over it, or else in front of those that it is painted on.
/// The stack must have its layers.
void place_backdrops(const Plan& plan, const Layout& layout, const Travels& travels, Stack& stack);

}  // namespace splinebake
