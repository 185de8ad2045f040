#pragma once

#include <functional>

#include "terrain/stretches.hpp"

namespace splinebake {

/// A part of an edge, as shares of its length.
struct Shares {
    double from = 0, to = 0;
};

/// Where something else takes the surface, along an edge that has the outside on its left. They may overlap.
using FindBare = std::function<std::vector<Shares>(Vec2 from, Vec2 to)>;

/// A contour and its stretches, divided further where they begin and cease to be bare.
struct BaredContour {
    Contour contour;
    std::vector<SkinStretch> stretches;
    std::vector<bool> is_bare;  ///< For each edge.
};

/// What would be left shorter than a quarter of `width` is bare too.
BaredContour with_bare_parts(const Contour& contour, std::span<const SkinStretch> stretches, const FindBare& find,
                             double width);

}  // namespace splinebake
