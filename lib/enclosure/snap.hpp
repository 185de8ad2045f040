#pragma once

#include "enclosure/bridges.hpp"
#include "enclosure/locate.hpp"
#include "enclosure/play_area.hpp"

// What a snap distance above the default does.
namespace splinebake {

/// Bridges for the leaks up to `snap` metres wide, and from each other loose end to what is that near it.
Bridges find_snap_bridges(const Enclosure& enclosure, double snap);

/// Whether a large enough snap distance shuts a leak.
bool can_snap(const Gap& gap, const Footprints& footprints);

/// The gaps that `snap` would shut in `walls` although they are no leaks.
std::vector<Gap> joins_at_loose_ends(Judge& judge, const Faces& walls, double snap);

}  // namespace splinebake
