#pragma once

#include "polygon/grid.hpp"
#include "ribbon/stroker.hpp"

namespace splinebake {

/// Adds rings whose winding number is positive on the stroke and zero elsewhere, ready for polygon_boolean().
void add_outline(const Strip& strip, Grid grid, Rings& rings);

}  // namespace splinebake
