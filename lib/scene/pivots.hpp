#pragma once

#include "scene/baked_level.hpp"

namespace splinebake {

/// Moves the points of each body's meshes so that its pivot is their origin.
void centre_on_pivots(BakedLevel& baked);

}  // namespace splinebake
