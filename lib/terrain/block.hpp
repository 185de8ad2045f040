#pragma once

#include <functional>

#include "mesh/triangle_mesh.hpp"

namespace splinebake {

/// One of the coverings of a block's side walls.
struct WallCover {
    double scale = 1;  ///< Repeats in a metre.
    /// It has holes, so it lies just outside the wall, which shows through them.
    bool is_overlay = false;
};

/// A surface with depth, whose edges may be rounded and whose walls may differ.
struct BlockPlan {
    double back = 0, front = 0;  ///< Above the surface's own heights.
    double bevel = 0;            ///< Metres in z.
    double bevel_stretch = 1;    ///< How many times wider than high it is, in a scaled instance.
    double tolerance = 0;
    std::function<Surface(Sheet)> map;  ///< Gives a smaller face its UVs and heights, as the surface got them.
    std::vector<WallCover> covers;
    std::vector<int> covers_of_edges;  ///< For each point of the outline, a cover or -1; or none.
    bool has_faces = true;             ///< False leaves out the front and the back.
};

/// The block itself, and then a mesh for each cover. A bevel counts as a part of the walls.
std::vector<TriangleMesh> block_meshes(const Surface& surface, const BlockPlan& plan);

/// How many flat bands a quarter circle needs.
int bevel_bands(double radius, double tolerance);

}  // namespace splinebake
