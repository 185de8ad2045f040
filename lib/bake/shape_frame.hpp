#pragma once

#include "bake/clips.hpp"

namespace splinebake {

/// The circumstances in which a line is meshed.
struct ShapeFrame {
    Transform distortion;      ///< The part of an instance's placement that goes into the vertices.
    double magnification = 1;  ///< The most that any node scales the meshes.
    Grid finest_grid;
    const ClipRegion* clip = nullptr;
    Plane plane = Plane::xy;
    bool wants_pieces = false;
    std::size_t max_convex_vertices = 64;
    const TerrainSkin* skin = nullptr;
    Transform upright;  ///< The turn and scale that nodes give a skinned line.
};

}  // namespace splinebake
