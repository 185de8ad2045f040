#pragma once

#include "bake/meshes.hpp"

namespace splinebake {

/// Layers part the fronts of thick meshes, but not side walls that overlap in one plane. This moves such meshes aside,
/// by a fraction of their lift.
LevelMeshes without_flush_walls(LevelMeshes level);

}  // namespace splinebake
