#pragma once

#include "polygon/triangulate.hpp"

namespace splinebake {

/// The loops of the sides that only one triangle has, as indices of points.
std::vector<std::vector<std::uint32_t>> rim_loops(std::size_t point_count, const std::vector<Triangle>& triangles);

/// Rings that wind once round a place for each anticlockwise triangle over it: what a mesh covers, seen from the front.
/// They are a region if no such triangles overlap.
Rings silhouette(std::span<const GridPoint> points, std::vector<Triangle> triangles);

}  // namespace splinebake
