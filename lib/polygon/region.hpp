#pragma once

#include "polygon/grid.hpp"

// A region is a set of rings that neither cross nor touch, not even at a point, with the inside to the left of every
// edge: outlines run anticlockwise and holes clockwise. Extruded, it is a closed 2-manifold solid.
namespace splinebake {

/// Which winding numbers count as inside.
enum class Inside { nonzero, odd, positive, twice };

bool is_region(const Rings& rings);

/// The region that any rings enclose. Parts that touch at a point are joined by a tiny square, and holes that are
/// only rounding error are filled. Regions appended together give their union with `positive`, their
/// intersection with `twice`, and their difference with `positive` when the second is reversed. Throws TooComplex.
/// `seams`, if given, receives the points at which parts were joined that did not overlap or share an edge.
Rings polygon_boolean(const Rings& rings, Inside inside, Grid grid, std::vector<GridPoint>* seams = nullptr);

/// Half the side of the square that joins touching parts, in steps.
std::int32_t bridge_reach(Grid grid);

/// Fills each hole of a region whose mean width is under `width` steps. Returns whether there were any.
bool fill_thin_holes(Rings& region, double width, Grid grid);

inline constexpr std::uint32_t no_ring = 0xffffffff;

/// For each ring of a region, the ring directly round it, or no_ring.
std::vector<std::uint32_t> ring_parents(const Rings& region);

}  // namespace splinebake
