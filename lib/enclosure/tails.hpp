#pragma once

#include "enclosure/faces.hpp"
#include "enclosure/spines.hpp"

namespace splinebake {

/// A part of a spine that has the outside on both sides. In steps.
struct Tail {
    /// A straight piece along which the same two edges bound the solid.
    struct Stretch {
        Vec2 from, to;
        std::array<Vec2, 2> sides;  ///< Points of the outside, to the left and right of its middle.
        std::uint32_t wall = 0;
    };

    std::uint32_t spine = 0;
    std::vector<Stretch> stretches;
    double start = 0, stop = 0;         ///< Distances along the spine.
    std::array<bool, 2> reaches_end{};  ///< Whether it goes on to the spine's first point, and to its last.
    double turning = 0;                 ///< The widest angle, in radians, between two of its headings.
};

/// What lies beside one arena line.
struct Surroundings {
    double length = 0, tail_length = 0;
    bool borders_room = false;
    bool borders_play = false;
};

struct Tails {
    std::vector<Tail> tails;
    std::vector<Surroundings> walls;  ///< For each wall.
};

/// Finds what lies to the left and right of every point of the spines, through whatever solid is there. `in_play` says
/// it of each face of `seal`.
Tails find_tails(const Footprints& footprints, std::span<const ArenaSpine> spines, const Faces& seal,
                 const std::vector<bool>& in_play);

}  // namespace splinebake
