#pragma once

#include <span>

#include "ribbon/sampling.hpp"

namespace splinebake {

/// The drawn parts of a polyline, as SVG dashes it. `pattern` is an even count of lengths with a positive sum.
/// Samples keep their distance from the start of the whole line.
std::vector<Polyline> dash(const Polyline& polyline, std::span<const double> pattern, double offset);

}  // namespace splinebake
