#pragma once

#include "mesh/facets.hpp"
#include "road/easing.hpp"
#include "road/junctions.hpp"

namespace splinebake::road {

/// Where a road runs into another, as their meshes have it.
struct Mouth {
    std::vector<std::vector<Vec3>> polygons;  ///< Convex parts of the earlier's top, which the later must leave.
    Seam seam;
};

/// `own` and `theirs` are the tops of the later and the earlier.
/// Without `own` it finds no seam, which roads on one level do not need.
Mouth mouth_of(const Junction& junction, std::span<const Track> tracks, const Facets* own, const Facets& theirs,
               double tolerance);

}  // namespace splinebake::road
