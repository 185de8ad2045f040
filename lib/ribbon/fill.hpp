#pragma once

#include <span>

#include "polygon/grid.hpp"
#include "ribbon/sampling.hpp"

namespace splinebake {

/// The region that polylines fill, each closed by a straight edge if it is open.
Rings fill_region(std::span<const Polyline> polylines, const Transform& to_metres, FillRule rule, Grid grid);

/// Rings as closed lines with straight spans, in metres.
Path path_of(const Rings& rings, Grid grid);

/// A region with its holes filled.
Rings without_holes(const Rings& region);

}  // namespace splinebake
