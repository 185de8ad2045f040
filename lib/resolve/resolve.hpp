#pragma once

#include "level/level.hpp"
#include "plan/plan.hpp"

namespace splinebake {

/// Gives riders their paths, places what is scattered, and finds the bodies. This much is what `convert` writes.
/// Throws InputError.
Level settled(Level level);

/// Settles a level as it was read, and applies every default. Its warnings go to `diagnostics`. Throws InputError.
Plan resolve(Level level, std::vector<Diagnostic>& diagnostics);

}  // namespace splinebake
