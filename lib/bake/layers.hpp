#pragma once

#include "bake/meshes.hpp"

namespace splinebake {

/// Lifts each part above the earlier parts of other colours that it may overlap.
LevelMeshes with_layers(LevelMeshes level);

}  // namespace splinebake
