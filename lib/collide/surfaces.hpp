#pragma once

#include "collide/collider.hpp"

namespace splinebake {

/// Meshes a union of prisms so that each triangle belongs to one of them, and sorts the triangles
/// by that. Where parts overlap, the later one has the surface. Throws TooComplex.
void mesh_by_surface(const Layout& layout, const Solids& solids, Rings region, Grid grid, Union& united);

}  // namespace splinebake
