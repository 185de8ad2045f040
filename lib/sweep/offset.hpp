#pragma once

#include <optional>

#include "sweep/guide.hpp"

namespace splinebake {

struct Ride {
    double side_offset = 0;
    double from = 0;           ///< Metres along the host.
    std::optional<double> to;  ///< None for all of it. On a closed host it may be less than `from`.
    double reach = 0;          ///< Of the rider's own section, which the host's frames must be true for.
    double host_reach = 0;     ///< Half the host's width.
    double tolerance = 0;
    Join join = Join::round;
    double miter_limit = 4;
};

/// The stretches of a host that a rider follows. A line of its own cannot say how a corner that climbs is mitred, so
/// there the rider is swept along these.
struct HostTrack {
    std::vector<Spine> spines;
    double side_offset = 0;
    double corner_reach = 0;
    bool is_needed = false;
};

/// One subpath that lines ride on. Its widths scale their offsets.
class Host {
public:
    explicit Host(Subpath subpath);

    bool is_closed() const { return subpath_.closed; }
    double length() const { return guide_.posts().empty() ? 0 : guide_.posts().back().distance; }

    /// The line that rides on it: in its frames, with its z and tilt, and off to its left. It is round on the outside
    /// of a corner unless the join is mitred, and trimmed on the inside. It has no knots if nothing is left of it.
    Subpath rider(const Ride& ride, HostTrack& track) const;

private:
    Subpath subpath_;
    Guide guide_;
};

}  // namespace splinebake
