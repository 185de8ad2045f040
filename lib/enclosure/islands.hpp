#pragma once

#include "enclosure/bridges.hpp"

namespace splinebake {

/// Whether a subpath of an island needs others, or a larger snap distance, to close it.
bool is_island_piece(const Subpath& subpath, const Transform& to_metres, double snap = default_snap);

/// What the open lines of islands make together.
struct IslandPieces {
    struct Opening {
        Vec2 from, to;  ///< The two ends, in metres.
        std::array<std::uint32_t, 2> walls;
    };
    Bridges insides;  ///< What their colliders must gain to be solid all through.
    std::vector<Opening> openings;
};

/// Open lines make one island in the same way as they make one arena: by touching, or by ends within `snap` metres.
/// It goes by the walls' lines, and needs none of their rings.
IslandPieces assemble_islands(const Footprints& footprints, double snap);

}  // namespace splinebake
