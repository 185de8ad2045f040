#pragma once

#include "bake/crossroads.hpp"

namespace splinebake {

/// Lifts each part above the earlier parts of other colours that it may overlap, and out of the planes of those of its
/// own. A path tracer shows faces that share a plane as black.
LevelMeshes with_layers(LevelMeshes level, const Crossroads& crossroads = {});

}  // namespace splinebake
