#pragma once

#include "look/stacking.hpp"

namespace splinebake {

/// Layers part the fronts of thick meshes, but not side walls that overlap in one plane. This moves such meshes aside,
/// by a fraction of their lift.
void part_flush_walls(const Layout& layout, const Box& whole, Stack& stack);

}  // namespace splinebake
