#pragma once

#include <span>
#include <vector>

#include "polygon/triangulate.hpp"

namespace splinebake {

/// A corner of a polygon that every vertical line meets in one piece.
struct MonotoneCorner {
    std::uint32_t point = 0;
    bool on_floor = true;  ///< Or else on the ceiling. It means nothing for the first and the last corner.
};

/// Triangulates monotone polygons, one after another, and keeps its working space between them.
class MonotoneMesher {
public:
    MonotoneMesher(std::span<const GridPoint> points, std::vector<Triangle>& triangles)
        : points_(points), triangles_(triangles) {}

    /// The corners come from left to right.
    void add(std::span<const MonotoneCorner> corners);

private:
    bool zip(std::span<const MonotoneCorner> corners);
    void cut_ears(std::span<const MonotoneCorner> corners);

    std::span<const GridPoint> points_;
    std::vector<Triangle>& triangles_;
    std::vector<std::uint32_t> floor_, ceiling_, uncut_;
};

}  // namespace splinebake
