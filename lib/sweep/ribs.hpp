#pragma once

#include <array>

#include "sweep/spine.hpp"

namespace splinebake {

/// The plane in which one copy of the section stands. `left` and `up` are scaled, so a point [a, b] of the section lies
/// at `origin + left * a + up * b`.
struct SweepRib {
    Vec3 origin, left, up;
    Vec3 arriving, leaving;  ///< The line's directions, for shading. They differ at a crease.
    double distance = 0;
    float bend = 0, twist = 0;
    float flare_left = 0, flare_up = 0;  ///< By what share of itself each axis grows in a metre.

    /// Near a corner that climbs, the rib bends at `kink_at`. These add to `left` on its left, and on its right.
    std::array<Vec3, 2> kinks{};
    double kink_at = 0;
    double lean = 0;  ///< How far to the left `up` goes in plan, since the kink is upright.

    Vec3 at(Vec2 point) const {
        const double past_kink = point.x + lean * point.y - kink_at;
        return origin + left * point.x + up * point.y + kinks[past_kink > 0 ? 0 : 1] * past_kink;
    }
    bool is_kinked() const { return kinks[0] != Vec3{} || kinks[1] != Vec3{}; }
    Vec3 normal() const { return normalized(cross(left, up)); }
};

/// How a spine's corners and ends are shaped. Lengths are in the spine's space.
struct RibStyle {
    Join join = Join::round;
    double miter_limit = 4;
    Cap cap = Cap::butt;
    double half_width = 0;  ///< How far a cap reaches, at width 1.
    double reach = 0;       ///< How far the section reaches from the line, at width 1.
    double tolerance = 0;
    double least_width = 0;  ///< Any less would round away to nothing.
    bool width_scales_up = true;
    bool is_round = false;    ///< The section may be rolled at will.
    double corner_reach = 0;  ///< Half the width that corners are shaped for: the same for all that lies on one line.
    double side_offset = 0;   ///< Of the section's origin.
};

/// How many steps keep an arc within a tolerance.
int steps_round(double angle, double radius, double tolerance);

/// The ribs of a closed spine end with a copy of the first.
std::vector<SweepRib> ribs_of(const Spine& spine, const RibStyle& style);

/// Whether two stations at one knot have the same frame, but for a drawing program's rounding.
bool is_smooth(const Station& arriving, const Station& leaving);

/// A rib part of the way from one to the next.
SweepRib rib_between(const SweepRib& from, const SweepRib& to, double share);

}  // namespace splinebake
