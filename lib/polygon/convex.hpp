#pragma once

#include "polygon/triangulate.hpp"

namespace splinebake {

/// Strictly convex, anticlockwise rings that tile the same area as the triangles, with at most `max_vertices` each.
Rings convex_pieces(std::span<const GridPoint> points, std::vector<Triangle> triangles, std::size_t max_vertices);
/// The same, but two that meet share a whole edge, as a path finder needs.
Rings convex_cells(std::span<const GridPoint> points, std::vector<Triangle> triangles, std::size_t max_vertices);

}  // namespace splinebake
