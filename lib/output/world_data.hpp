#pragma once

#include "enclosure/outline.hpp"
#include "splinebake/world.hpp"

namespace splinebake {

/// What the runtime needs to answer queries about a level.
runtime::WorldData world_data(const Outline& outline);

}  // namespace splinebake
