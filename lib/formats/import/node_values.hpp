#pragma once

#include <set>
#include "formats/settings/overrides.hpp"
#include "formats/text/warnings.hpp"

namespace splinebake::formats {

/// The knots that are no nodes of the drawing, since they only split an arc: each as its subpath and its index.
using InnerKnots = std::set<std::pair<std::size_t, std::size_t>>;

/// Gives a line's knots the z and the tilt that `pointHeights` and `pointTilts` list. A list of the wrong length is an
/// error, or a note where it may be a game's own property.
void apply_node_values(const Overrides& settings, const InnerKnots& inner, Place place, Warnings& warnings, Line& line);

/// Notes that a line with points of its own does not ride on another.
void note_own_points(const Overrides& settings, const Line& line, Place place, Warnings& warnings);

/// Sets the handles in z, so that the slope is even along straight spans and changes smoothly along curves.
void smooth_heights(Subpath& subpath);

}  // namespace splinebake::formats
