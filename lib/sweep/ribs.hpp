#pragma once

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

    Vec3 at(Vec2 point) const { return origin + left * point.x + up * point.y; }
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
};

/// The ribs of a closed spine end with a copy of the first.
std::vector<SweepRib> ribs_of(const Spine& spine, const RibStyle& style);

/// Whether two stations at one knot have the same frame, but for a drawing program's rounding.
bool is_smooth(const Station& arriving, const Station& leaving);

/// A rib part of the way from one to the next.
SweepRib rib_between(const SweepRib& from, const SweepRib& to, double share);

}  // namespace splinebake
