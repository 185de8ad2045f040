#pragma once

#include "bake/meshes.hpp"
#include "bake/options.hpp"

namespace splinebake {

/// Meshes each line once, however often it is placed. Throws InputError past a limit.
LevelMeshes mesh_level(const Level& level, const BakeOptions& options);

}  // namespace splinebake
