#pragma once

#include "enclosure/openings.hpp"

namespace splinebake {

/// A part of an arena line with the outside on both sides, in stretches. In steps.
struct ExposedLine {
    std::uint32_t wall = 0;
    std::size_t probe_count = 0;                  ///< How many stretches it has, open or not.
    bool is_whole = true;                         ///< False if it counts only where it has a room with a gap.
    std::vector<std::array<Vec2, 2>> open_sides;  ///< For each open stretch, free points to its left and right.
    std::vector<double> lengths;                  ///< Of the open stretches; empty if they are all alike.

    double length_of(std::size_t stretch) const { return lengths.empty() ? 1 : lengths[stretch]; }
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
