#pragma once

#include <optional>
#include "sweep/spine.hpp"

namespace splinebake {

struct Ride {
    double side_offset = 0;
    double from = 0;           ///< Metres along the host.
    std::optional<double> to;  ///< None for all of it. On a closed host it may be less than `from`.
    double reach = 0;          ///< Of the rider's own section, which the host's frames must be true for.
    double tolerance = 0;
    Join join = Join::round;
    double miter_limit = 4;
};

/// The line that rides on a host: in its frames, with its z and tilt, and off to its left. It is round on the outside
/// of a corner unless the join is mitred, and trimmed on the inside. It has no knots if the range misses the host.
Subpath riding_on(const Subpath& host, const Ride& ride);

}  // namespace splinebake
