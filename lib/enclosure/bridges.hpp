#pragma once

#include <map>

#include "enclosure/faces.hpp"
#include "enclosure/footprints.hpp"

namespace splinebake {

/// Metres.
inline constexpr double default_snap = 0.001;

/// For each wall that needs any, the patches that join it to its neighbours.
using Bridges = std::map<std::uint32_t, Rings>;

/// The union of footprints, with the points where rounding or a mere touch joined them.
struct WallUnion {
    explicit WallUnion(const Footprints& footprints)
        : faces(resolve(footprints.rings, Inside::positive, footprints.grid, &seams)) {}

    std::vector<GridPoint> seams;
    Faces faces;
};

/// Patches that turn each touch, each gap up to the default snap distance, and each gap up to `snap` metres at the end
/// of a line, into a true overlap.
Bridges find_bridges(const Footprints& footprints, const WallUnion& united, double snap);

/// Patches for all gaps up to `snap` metres that are open to the outside. Fills have no ends, and need these. They come
/// second, so that a passage in a room that is sealed by then is left open.
Bridges find_outer_bridges(const Footprints& footprints, const Faces& walls, double snap);

}  // namespace splinebake
