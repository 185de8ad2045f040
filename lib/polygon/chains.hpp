#pragma once

#include "polygon/grid.hpp"

namespace splinebake {

/// A stretch of a ring that only moves forwards in sweep order, and meets others at its ends alone.
struct Chain {
    static constexpr std::uint32_t none = 0xffffffff;

    GridPoint start, second, end;  ///< In sweep order, whichever way the ring runs.
    std::uint32_t ring = 0;
    std::uint32_t first = 0;  ///< The index of `start` among the rings' points.
    std::uint32_t edges = 0;
    bool forwards = true;        ///< The ring runs from `start` to `end`.
    std::int32_t rise = 0;       ///< The winding number above, less that below; sums coincident chains.
    std::int32_t winding = 0;    ///< The winding number above.
    std::uint32_t below = none;  ///< The chain just below `start`. It always comes earlier.

    /// The index of the point `steps` edges from `start`.
    std::uint32_t point_index(const Rings& rings, std::uint32_t steps) const {
        const std::uint32_t begin = rings.begin_of(ring);
        const std::uint32_t size = rings.ends[ring] - begin;
        const std::uint32_t offset = first - begin + (forwards ? steps : size - steps);
        return begin + (offset < size ? offset : offset - size);
    }
};

/// Cuts rings into chains at their turning points and junctions, sorted by start and then from the bottom up, and
/// sweeps them to find what lies below each. Edges must coincide or meet only at junctions.
std::vector<Chain> sweep_chains(const Rings& rings, const std::vector<bool>& is_junction = {});

}  // namespace splinebake
