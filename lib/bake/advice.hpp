#pragma once

#include "bake/meshes.hpp"

namespace splinebake {

/// Warnings about results that are valid, but unlikely to be what the designer meant.
std::vector<Diagnostic> find_likely_mistakes(const Level& level, const LevelMeshes& meshes);

}  // namespace splinebake
