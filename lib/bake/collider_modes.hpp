#pragma once

#include "bake/meshes.hpp"
#include "bake/options.hpp"
#include "enclosure/play_area.hpp"

namespace splinebake {

/// Whether all colliders have one depth and one physics material, and so would merge into one.
bool colliders_are_alike(const Level& level, const LevelMeshes& meshes);

/// Whether a mode that unites colliders would make one of all walls.
bool walls_become_one(const Level& level, const LevelMeshes& meshes, Colliders mode);

/// Merges colliders, drops them or cuts them into convex pieces, as the options ask. Throws TooComplex.
LevelMeshes with_collider_mode(const Level& level, LevelMeshes meshes, const std::optional<PlayArea>& play_area,
                               const BakeOptions& options);

}  // namespace splinebake
