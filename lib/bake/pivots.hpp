#pragma once

#include "bake/meshes.hpp"

namespace splinebake {

/// A body's pivot in the level's space. `group` holds the body, or is it.
Vec3 pivot_in_level(const Level& level, const Body& body, int group);

/// Moves the points of each body's shapes so that its pivot is their origin.
LevelMeshes with_pivots(const Level& level, LevelMeshes meshes);

}  // namespace splinebake
