#pragma once

#include "level/level.hpp"

namespace splinebake {

/// Marks the filled arena shapes that are solid blocks. A fill is the floor of an arena, but if a spawn stands on no
/// such floor, the unstroked fills must be the walls round it.
void mark_arena_blocks(Level& level);

}  // namespace splinebake
