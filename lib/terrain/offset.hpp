#pragma once

#include <optional>
#include <span>
#include <vector>

#include "geometry/vec2.hpp"

namespace splinebake {

/// Edges in a row. Each has a direction of its own, so that one may have no length.
struct EdgeChain {
    std::span<const Vec2> points;
    std::span<const Vec2> directions;  ///< Unit vectors: one for each point if the chain is closed, or else one fewer.
    /// The edges beyond an open chain's ends, which it meets in a mitre. Without them it ends square.
    std::optional<Vec2> before, after;
};

/// Where a point of a chain gets to.
struct OffsetPoint {
    Vec2 place;
    double distance = 0;     ///< From the edges. It falls short only where nothing is left of them.
    bool is_merged = false;  ///< It has met a neighbour, and they have gone on as one.
};

/// cos(20 degrees). A gentler turn is a bend in a curve, and no corner.
inline constexpr double gentle_alignment = 0.94;

/// Moves a chain's edges to their left, or with a negative distance to their right. An edge that shrinks to nothing
/// drops out, as in a straight skeleton, so a tight bend makes no loop. Distant parts may still overlap.
std::vector<OffsetPoint> offset_chain(const EdgeChain& chain, double distance);

/// The same to the left, with a distance for each point. Merged points go the least of theirs.
std::vector<OffsetPoint> offset_chain(const EdgeChain& chain, std::span<const double> distances);

}  // namespace splinebake
