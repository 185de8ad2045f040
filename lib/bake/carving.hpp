#pragma once

#include "level/level.hpp"
#include "polygon/grid.hpp"

#include <span>

namespace splinebake {

/// What a cut-out removes, as a region in the metres of its level or prefab.
struct Hollow {
    Rings region;
    Grid grid;
    Box box;
};

// These throw TooComplex.

/// The inside of a cut-out where it is closed or filled, and its stroke where it is open.
Hollow hollow_of(const Line& cutout);

/// Holds all that a line covers, in the metres of its level or prefab.
Box reach_box_of(const Line& line);

/// What is left of a line, if anything. `magnification` is the scale that it is placed at.
std::optional<Line> carved(const Line& line, std::span<const Hollow* const> hollows, double magnification);

}  // namespace splinebake
