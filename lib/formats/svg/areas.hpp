#pragma once

#include "formats/text/budget.hpp"
#include "level/level.hpp"
#include "polygon/grid.hpp"

namespace splinebake::formats::svg {

/// A region in the level's metres.
struct CoveredArea {
    Rings rings;
    Grid grid;
};

// Both throw TooComplex.
CoveredArea stroked_area(const Path& path, const Stroke& style, const Transform& to_level, Budget& budget);
CoveredArea filled_area(const Path& path, FillRule rule, const Transform& to_level, Budget& budget);

}  // namespace splinebake::formats::svg
