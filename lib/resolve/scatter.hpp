#pragma once

#include "level/level.hpp"

namespace splinebake {

/// Carries out the level's scatterings. A line can scatter along a rider, and what is scattered can hold riders, so
/// those get their paths here too. Throws InputError.
void place_riders_and_scatter(Level& level);

}  // namespace splinebake
