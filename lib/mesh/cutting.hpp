#pragma once

#include "mesh/triangle_mesh.hpp"

namespace splinebake {

/// What lies of a mesh within a region, cut straight down through the plan. The rest of it stays as it is. Where the
/// mesh is closed, so is the result, with upright walls along the cut. The mesh's points must lie on the grid, and so
/// do those of the result, where two may now be in one place. `sources`, if given, gets for each triangle the one that
/// it is a part of, or that it was cut from if it is a wall.
TriangleMesh cut_mesh(const TriangleMesh& mesh, const Rings& kept, Grid grid,
                      std::vector<std::uint32_t>* sources = nullptr);

/// The finest grid that a mesh can lie on.
Grid finest_grid_of(const TriangleMesh& mesh);

/// A frame round a box, less a region: what to keep in order to cut that region out.
Rings all_but(const Rings& region, const Box& box, Grid grid);

}  // namespace splinebake
