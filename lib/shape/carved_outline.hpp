#pragma once

#include "polygon/grid.hpp"
#include "ribbon/sampling.hpp"

namespace splinebake {

/// A line's sampled subpaths, as they were before a cut.
struct DrawnOutlines {
    std::vector<Polyline> polylines;
    Transform to_metres;
    Grid grid;
};

/// The edges of a new outline that take no stroke.
enum class BareEdges { none, chords, old_ones };

/// A region as a path in the line's own space, with the heights and widths of the nearest places on the old outlines.
Path profiled_path(Rings region, const DrawnOutlines& drawn, BareEdges bare);

/// The parts of the old outlines that lie outside a region, in the line's own space.
Path parts_outside(const DrawnOutlines& drawn, const Rings& region);

}  // namespace splinebake
