#pragma once

#include "polygon/grid.hpp"

namespace splinebake {

/// Rings whose edges either coincide or meet only at their ends.
struct Arrangement {
    Rings rings;
    std::vector<bool> is_junction;       ///< For each point, whether the rings pass it more than once.
    std::vector<GridPoint> near_misses;  ///< Vertices that lay just to the right of an edge, and now lie on it.
};

/// Bends every edge through the vertices and rounded crossings whose grid squares it passes. No point of an edge
/// moves more than half a step in x or y, and no new crossing appears (Hobby, "Practical segment intersection with
/// finite precision output", 1999). Throws TooComplex.
Arrangement snap_round(const Rings& rings);

/// True if any two edges cross or touch, other than neighbours at their shared point.
bool has_contact(const Rings& rings);

}  // namespace splinebake
