#pragma once

#include "enclosure/play_area.hpp"
#include "ribbon/sheet.hpp"

namespace splinebake {

/// The places in the play area where the centre of a circle can be. With no play area, those in a box round the walls.
/// Its edge is never too near a wall, and at a corner up to 1% of the radius too far. Throws TooComplex.
Sheet make_navmesh(const PlayArea& play_area, double radius);

}  // namespace splinebake
