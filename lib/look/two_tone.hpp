#pragma once

#include <array>

#include "mesh/triangle_mesh.hpp"

namespace splinebake {

/// The parts of a mesh that lie within a region and outside it, as seen from the front. Its points lie on the grid.
std::array<TriangleMesh, 2> split_by_region(const TriangleMesh& mesh, const Rings& region, Grid grid);

}  // namespace splinebake
