#pragma once

#include "bake/meshes.hpp"

namespace splinebake {

/// Meshes the union of a shape's `merged_parts` so that each triangle belongs to one of them, and sorts the triangles
/// by that. Where parts overlap, the later one has the surface. Throws TooComplex.
void mesh_by_surface(const Level& level, const LevelMeshes& meshes, Rings region, Grid grid, Shape& united);

}  // namespace splinebake
