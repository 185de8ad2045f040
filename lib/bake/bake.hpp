#pragma once

#include "bake/baked_level.hpp"
#include "bake/options.hpp"

namespace splinebake {

/// Meshes a level. Throws InputError past a limit; all else that is worth saying is in the result's diagnostics.
BakedLevel bake(Level level, const BakeOptions& options = {});

}  // namespace splinebake
