#pragma once

#include "polygon/grid.hpp"

namespace splinebake {

/// Of the points from `begin` to `end`: the indices of its corners, anticlockwise.
std::vector<std::uint32_t> convex_hull(const std::vector<GridPoint>& points, std::uint32_t begin, std::uint32_t end);

/// Adds the convex hull of some points as a ring.
void add_hull(const std::vector<GridPoint>& points, Rings& rings);

}  // namespace splinebake
