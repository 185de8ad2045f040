#pragma once

#include "level/level.hpp"
#include "plan/plan.hpp"

namespace splinebake {

/// Gives each pickup a body, so that it keeps a node of its own. A group that is one drawing, such as a key of a ring
/// and a shaft, is one pickup. Otherwise each line is.
void add_pickups(Level& level, Plan& plan);

}  // namespace splinebake
