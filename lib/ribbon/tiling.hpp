#pragma once

#include <optional>
#include <span>

#include "polygon/grid.hpp"
#include "ribbon/stroker.hpp"

// Prepares strips to carry a texture, which shows faults of their UVs that a flat colour hides.
namespace splinebake {

/// The same stroke with further ribs, so that a corner or a taper does not shear the texture of a whole span.
/// With a `uv_length`, distances become repeats of about that: a whole number of them on a closed strip.
Strip ready_for_texture(const Strip& strip, std::optional<double> uv_length);

/// Groups of strips that do not run over themselves, other than in a tight bend, and together are the whole stroke.
/// A scribble would need too many, and stays one group.
std::vector<std::vector<Strip>> split_at_overlaps(const std::vector<Strip>& strips, Grid grid);

}  // namespace splinebake
