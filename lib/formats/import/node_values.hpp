#pragma once

#include <set>
#include "formats/settings/overrides.hpp"
#include "formats/text/warnings.hpp"

namespace splinebake::formats {

/// The knots that are no nodes of the drawing, since they only split an arc: each as its subpath and its index.
using InnerKnots = std::set<std::pair<std::size_t, std::size_t>>;

/// Gives a line's knots the z and the tilt that `pointHeights` and `pointTilts` list. Throws InputError for a list of
/// the wrong length.
void apply_node_values(const Overrides& settings, const InnerKnots& inner, Place place, Line& line);

/// Sets the handles in z, so that the slope is even along straight spans and changes smoothly along curves.
void smooth_heights(Subpath& subpath);

}  // namespace splinebake::formats
