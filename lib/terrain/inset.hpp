#pragma once

#include "ribbon/sheet.hpp"

namespace splinebake {

/// An outline, and the smaller one within it where a bevel ends.
struct Inset {
    struct Point {
        GridPoint outer;
        std::uint32_t inner = 0;   ///< Among the points of `face`.
        std::uint32_t source = 0;  ///< It lies on the sheet's edge that leaves this point,
        double share = 0;          ///< and so far along it.
        double width = 0;          ///< Metres, from the outer edge to the inner.
    };

    std::vector<std::vector<Point>> rings;  ///< As the sheet's, with further points where the width changes.
    Rings face;                             ///< A region, unless the sheet overlaps itself.
};

/// The inner outline is `width` metres in, and less where the sheet is too thin. The bands between the two, and the
/// face, cover the sheet exactly once.
Inset inset_of(const Sheet& sheet, double width);

}  // namespace splinebake
