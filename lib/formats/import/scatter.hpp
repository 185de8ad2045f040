#pragma once

#include "formats/import/import.hpp"

namespace splinebake::formats {

/// A place on a line, in the space of its prefab.
struct Spot {
    Transform frame;  ///< Its x axis points along the line.
    double z = 0;
};

/// Where a line puts its `scatterItem`. Throws InputError if the level would get too many.
std::vector<Spot> spots_along(const Line& line, Import& reading);

/// Puts a marker of that type at each spot. It has the line's properties.
void scatter_markers(const PlacedLine& placed, std::span<const Spot> spots, Import& reading);

}  // namespace splinebake::formats
