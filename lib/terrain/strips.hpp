#pragma once

#include "terrain/bare.hpp"
#include "terrain/patches.hpp"

namespace splinebake {

/// How a skin is put on a shape.
struct SkinFit {
    Transform upright;   ///< From the shape's space to the directions of the level.
    double scale = 1;    ///< Of the skin's lengths.
    double z = 0;        ///< Of the shape's front, above its surface's own heights.
    FindBare find_bare;  ///< Empty if the shape stands alone.
};

struct Dressing {
    std::vector<Decal> decals;  ///< The strips, with their end pieces and corner pieces.
    std::vector<int>
        wall_edges;  ///< For the edge that leaves each point of the outline, the skin's edge, or no_skin_edge.
};

/// Lays a skin's edges round the outline of a surface.
Dressing dress(const Surface& surface, const TerrainSkin& skin, const SkinFit& fit);

}  // namespace splinebake
