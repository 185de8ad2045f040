#pragma once

#include "bake/meshes.hpp"
#include "bake/options.hpp"

namespace splinebake {

/// Makes one collider of fixed sweeps whose ends fit each other exactly, with no face between them to catch a ball.
LevelMeshes with_joined_sweeps(const Level& level, LevelMeshes meshes, Colliders mode);

}  // namespace splinebake
