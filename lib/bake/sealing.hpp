#pragma once

#include "bake/meshes.hpp"
#include "bake/options.hpp"
#include "enclosure/play_area.hpp"

namespace splinebake {

struct Sealed {
    LevelMeshes meshes;
    std::optional<PlayArea> play_area;
    bool stores_bridges = false;  ///< The colliders hold the bridges that the play area was derived with.
    std::vector<Diagnostic> diagnostics;
};

/// Bridges touching colliders, derives the play area and runs the checks, each only if something asks for it.
/// Throws TooComplex.
Sealed seal_level(const Level& level, LevelMeshes meshes, const BakeOptions& options);

}  // namespace splinebake
