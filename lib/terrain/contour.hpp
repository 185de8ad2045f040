#pragma once

#include <cstdint>
#include <vector>

#include "ribbon/surface.hpp"

namespace splinebake {

/// A ring of an outline as a skin follows it: with the outside on its left, so that it runs rightwards along a top.
struct Contour {
    struct Point {
        Vec2 place;
        std::uint32_t source = 0;  ///< The point of the outline that it stands for.
    };

    std::vector<Point> points;
    std::vector<Vec2> directions;  ///< Of the edge that leaves each point.
    std::vector<double> lengths;

    std::size_t next(std::size_t point) const { return point + 1 == points.size() ? 0 : point + 1; }
    std::size_t previous(std::size_t point) const { return (point == 0 ? points.size() : point) - 1; }
};

/// Leaves out what a strip of `width` cannot follow: a very tight bend becomes a corner, and jitter is smoothed.
Contour contour_of(const Sheet& sheet, std::size_t ring, double width);

}  // namespace splinebake
