#pragma once

#include <optional>

#include "polygon/edge_tree.hpp"

namespace splinebake {

/// A small region that matches a large one within `window`, and is arbitrary outside it. `tree` is that of `region`.
/// Nothing if so many edges pass the window that the whole region is the quicker to work with.
std::optional<Rings> seen_through(const Rings& region, const EdgeTree& tree, const GridBox& window, Grid grid);

}  // namespace splinebake
