#pragma once

#include "enclosure/footprints.hpp"

namespace splinebake {

/// What is left of arena lines after clipping, joined where their ends meet. In steps.
struct ArenaSpine {
    std::vector<Vec2> points;          ///< A closed one repeats its first at the end.
    std::vector<std::uint32_t> walls;  ///< For each segment.
    bool closed = false;
    bool is_unbroken_loop = false;  ///< One closed line, which neither a clip nor a width of 0 can have opened.
};

std::vector<ArenaSpine> spines_of_arenas(const Footprints& footprints);

}  // namespace splinebake
