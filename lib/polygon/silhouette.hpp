#pragma once

#include "polygon/triangulate.hpp"

namespace splinebake {

/// Rings that wind once round a place for each anticlockwise triangle over it: what a mesh covers, seen from the front.
/// They are a region if no such triangles overlap.
Rings silhouette(std::span<const GridPoint> points, std::vector<Triangle> triangles);

}  // namespace splinebake
