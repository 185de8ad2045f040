#pragma once

#include "enclosure/footprints.hpp"

namespace splinebake {

/// Two walls whose outlines come near each other.
struct Touch {
    std::uint32_t one = 0, other = 0;
    Vec2 place;      ///< In steps.
    double gap = 0;  ///< Likewise.
};

/// Calls visit(touch) for each two edges of different walls within `reach` steps. `tree` is that of the footprints'
/// rings. Throws TooComplex.
void for_each_touch(const Footprints& footprints, const EdgeTree& tree, double reach,
                    const std::function<void(const Touch&)>& visit);

}  // namespace splinebake
