#pragma once

#include <map>

#include "enclosure/faces.hpp"
#include "enclosure/footprints.hpp"

namespace splinebake {

/// For each wall that needs any, the patches that join it to its neighbours.
using Bridges = std::map<std::uint32_t, Rings>;

/// The union of footprints, with the points where rounding or a mere touch joined them.
struct WallUnion {
    explicit WallUnion(const Footprints& footprints)
        : faces(polygon_boolean(footprints.rings, Inside::positive, footprints.grid, &seams)) {}

    std::vector<GridPoint> seams;
    Faces faces;
};

/// Patches that turn each touch, and each gap up to `snap` metres or the default if that is less, into a true overlap.
Bridges find_seam_bridges(const Footprints& footprints, const WallUnion& united, double snap);

}  // namespace splinebake
