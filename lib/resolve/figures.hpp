#pragma once

#include "level/level.hpp"
#include "plan/item.hpp"

namespace splinebake {

/// What a line's role and settings make of its shape, whether or not that is seen or solid.
struct Figures {
    Figure seen;  ///< Its stroke, if it has one.
    Solidity solid;
};

Figures figures_of(const Line& line, Plane plane);

/// Of what is seen.
/// How far a line's mesh or its collider reaches to either side, in metres.
double half_width_of(const Line& line);

Fineness fineness_of(const Line& line);

}  // namespace splinebake
