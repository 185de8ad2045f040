#pragma once

#include "enclosure/loose_ends.hpp"
#include "enclosure/verdict.hpp"

namespace splinebake {

/// Where a level that leaks is to be mended.
struct Mending {
    std::vector<Gap> gaps;
    Verdict unexplained;  ///< What still leaks once they are shut.
};

/// `verdict` is the judge's on `seal`.
Mending locate_leaks(Judge& judge, const Faces& seal, Verdict verdict);

/// A region with the bridges of some gaps.
Rings with_gaps_shut(Rings region, std::span<const Gap> gaps, Grid grid);

}  // namespace splinebake
