#pragma once

#include "enclosure/floors.hpp"

namespace splinebake {

/// What decides whether a collider stands in an agent's way.
struct Headroom {
    Plane plane = Plane::xy;
    double agent_radius = 0;  ///< 0 if it is not known.
    const Floors& floors;
};

/// The footprints without whatever lies below the arena, or so far above its ground that the agent passes under it.
/// Nothing if all take part.
std::optional<Footprints> at_arena_height(const Footprints& footprints, std::span<const Marker> markers,
                                          const Headroom& headroom);

}  // namespace splinebake
