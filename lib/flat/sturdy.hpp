#pragma once

#include "polygon/edge_tree.hpp"

namespace splinebake::flat {

/// Box2D takes no polygon with more.
inline constexpr std::size_t most_piece_corners = 8;

/// Convex pieces, of which each that is too thin or too small for Box2D is widened: into the shape that `outline`
/// holds where there is room, and otherwise on both sides.
Rings made_sturdy(const Rings& pieces, const EdgeTree& outline, Grid grid, std::size_t most_corners);

}  // namespace splinebake::flat
