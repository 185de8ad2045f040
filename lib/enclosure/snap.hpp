#pragma once

#include "enclosure/bridges.hpp"
#include "enclosure/locate.hpp"
#include "enclosure/play_area.hpp"

// What a snap distance above the default does.
namespace splinebake {

/// Bridges for the leaks up to `snap` metres wide, and from each other loose end to what is that near it.
Bridges find_snap_bridges(const Enclosure& enclosure, double snap);

/// Shuts the touches of walls, and then their gaps. walls() gives the footprints and their union as they are now, and
/// add(bridges) must make them anew.
template <class Walls, class Add>
void bridge_gaps(double snap, std::span<const Marker> markers, Walls walls, Add add) {
    for (const bool is_seam : {true, false}) {
        if (!is_seam && snap <= default_snap) return;
        const auto [footprints, united] = walls();
        const Bridges bridges = is_seam ? find_seam_bridges(footprints, united, snap)
                                        : find_snap_bridges(Enclosure(footprints, united.faces, markers), snap);
        if (!bridges.empty()) add(bridges);
    }
}

/// Whether a large enough snap distance shuts a leak.
bool can_snap(const Gap& gap, const Footprints& footprints);

/// The gaps that `snap` would shut in `walls` although they are no leaks.
std::vector<Gap> joins_at_loose_ends(Judge& judge, const Faces& walls, double snap);

}  // namespace splinebake
