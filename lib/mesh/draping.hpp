#pragma once

#include "mesh/facets.hpp"

namespace splinebake {

/// A sheet laid on the highest of some floors, to within `tolerance`, and at the height `bare` where there is none.
/// Its triangles still meet edge to edge, as an engine's path finder needs.
TriangleMesh draped(const Sheet& sheet, const Facets& floors, double bare, double tolerance);

}  // namespace splinebake
