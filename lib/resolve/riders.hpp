#pragma once

#include "formats/text/budget.hpp"
#include "level/level.hpp"

namespace splinebake {

/// Gives a path to each placed line that rides on another. Throws InputError.
void settle_riders(std::vector<Line>& lines, const Contents& contents, formats::Budget& budget);

}  // namespace splinebake
