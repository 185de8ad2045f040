#pragma once

#include "bake/options.hpp"
#include "level/level.hpp"
#include "scene/baked_level.hpp"

namespace splinebake {

/// Bakes a level as it was read. Throws InputError if it makes no sense or passes a limit; all else that is worth
/// saying is in the result's diagnostics.
BakedLevel bake(Level level, const BakeOptions& options = {});

}  // namespace splinebake
