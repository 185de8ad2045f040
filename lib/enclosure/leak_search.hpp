#pragma once

#include "enclosure/openings.hpp"

namespace splinebake {

/// An arena line with the outside on both sides for most of its length. In steps.
struct ExposedLine {
    std::uint32_t wall = 0;
    std::size_t probe_count = 0;
    bool is_whole = true;  ///< False for one subpath of a line, which counts only if it has a room with a gap.
    std::vector<std::array<Vec2, 2>> open_sides;  ///< Free points to its left and right, where both are outside.
};

/// What should be enclosed and is not. With neither spawns nor lines, that is the largest space there is.
struct Exposure {
    std::vector<Vec2> spawns;  ///< In steps.
    std::vector<ExposedLine> lines;
    bool is_marked = false;  ///< The level has arena lines.
};

struct Leak {
    Gate gate;
    Vec2 middle;
};

struct LeakSearch {
    std::vector<Leak> leaks;
    std::vector<std::size_t> unexplained_spawns;  ///< Indices of those that shutting the leaks would not enclose.
    std::vector<std::uint32_t> unexplained_walls;

    bool explains_all() const { return !leaks.empty() && unexplained_spawns.empty() && unexplained_walls.empty(); }
};

/// Finds the outermost gates that, shut, would enclose what is exposed. The mouth of a mere bay or of a space between
/// outlying walls is passed over for the narrower gap behind it.
LeakSearch search_for_leaks(Rings outlines, Grid grid, const Exposure& exposure, const LineEnds& ends);

}  // namespace splinebake
