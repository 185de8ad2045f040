#pragma once

#include "enclosure/gates.hpp"
#include "enclosure/spines.hpp"

namespace splinebake {

/// The end of a line that meets no other wall. In steps.
struct LooseEnd {
    Vec2 position, heading;
    Vec2 tip;  ///< Where the line's cap ends.
    double width = 0;
    std::uint32_t wall = 0;
    std::uint32_t ring = 0;
    std::vector<Vec2> cap;             ///< Its vertices, in the ring's order.
    std::vector<std::uint32_t> edges;  ///< Those of the ring that lie round the end, sorted.
};

/// A place to close, and the wall that would close it. In steps.
struct Gap {
    Gate gate;  ///< Its narrowest crossing.
    Vec2 middle;
    Vec2 from, to;  ///< Where to draw that wall.
    Rings bridge;
    std::array<std::uint32_t, 2> walls{};
    std::array<std::uint32_t, 2> rings{};
    int end_count = 0;  ///< How many of its two sides are the end of a line.
    double facing = 0;  ///< Of two ends, as facing() gives it.
};

/// The loose ends of arena lines, and with `all_walls` of plain walls too, as they lie in the union `solid`.
std::vector<LooseEnd> find_loose_ends(const Footprints& footprints, std::span<const ArenaSpine> spines,
                                      const Faces& solid, bool all_walls);

/// How squarely two ends point at each other: 2 head on, 0 side by side, -2 back to back.
double facing(const LooseEnd& one, const LooseEnd& other);

/// Nothing if a wall is in the way.
std::optional<Gap> gap_between(const LooseEnd& one, const LooseEnd& other, const Faces& solid, Grid grid);

/// The gap from an end to the wall that `edge` is a part of, where that wall comes nearest.
Gap gap_to_wall(const LooseEnd& end, const Edge& edge, const Faces& solid, Owners& owners, Grid grid);

/// The gap at a bottleneck.
Gap gap_at(const Gate& gate, Vec2 middle, const Faces& solid, Owners& owners, Grid grid);

}  // namespace splinebake
