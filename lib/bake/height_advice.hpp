#pragma once

#include "bake/meshes.hpp"

namespace splinebake {

/// Warnings and notes about sweeps, slopes and floors.
std::vector<Diagnostic> advise_on_heights(const Level& level, const LevelMeshes& meshes, Plane plane);

}  // namespace splinebake
