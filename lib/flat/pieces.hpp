#pragma once

#include "flat/shape.hpp"

namespace splinebake::flat {

/// Gives a shape that has its loops its convex pieces and its mass. `footprints` are what it was united from.
void add_pieces(const Plan& plan, const Footprints& footprints, std::size_t most_corners, Shape& shape);

Mass mass_of(const Loops& loops, double density);

/// One for each wall, in metres.
std::vector<Box> boxes_of(const Footprints& footprints);

}  // namespace splinebake::flat
