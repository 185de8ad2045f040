#pragma once

#include "mesh/triangle_mesh.hpp"

namespace splinebake {

/// What lies of a mesh within a region, cut straight down through the plan. The rest of it stays as it is. Where the
/// mesh is closed, so is the result, with upright walls along the cut. The mesh's points must lie on the grid, and so
/// do those of the result, where two may now be in one place.
TriangleMesh cut_mesh(const TriangleMesh& mesh, const Rings& kept, Grid grid);

}  // namespace splinebake
