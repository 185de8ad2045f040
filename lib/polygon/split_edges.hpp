#pragma once

#include "polygon/grid.hpp"

namespace splinebake {

/// The same region, with a vertex for each of the points that lies on one of its edges. A boolean operation leaves out
/// those in the middle of a straight edge, and a height or a surface may change just there.
Rings split_edges(Rings region, std::span<const GridPoint> points);

}  // namespace splinebake
