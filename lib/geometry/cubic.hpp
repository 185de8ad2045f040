#pragma once

#include <array>

#include "geometry/vec2.hpp"

namespace splinebake {

/// A cubic Bézier curve from `p0` to `p3`.
struct Cubic {
    Vec2 p0, p1, p2, p3;

    Vec2 at(double t) const {
        const double s = 1 - t;
        return p0 * (s * s * s) + p1 * (3 * s * s * t) + p2 * (3 * s * t * t) + p3 * (t * t * t);
    }
    Vec2 velocity(double t) const {
        const double s = 1 - t;
        return (p1 - p0) * (3 * s * s) + (p2 - p1) * (6 * s * t) + (p3 - p2) * (3 * t * t);
    }
    Vec2 acceleration(double t) const { return lerp((p2 - p1) - (p1 - p0), (p3 - p2) - (p2 - p1), t) * 6; }

    /// The stretch between two parameters, as a cubic of its own.
    Cubic part(double from, double to) const {
        const Vec2 start = at(from);
        const Vec2 end = at(to);
        const double third = (to - from) / 3;
        return {start, start + velocity(from) * third, end - velocity(to) * third, end};
    }

    /// The unit direction in which the curve leaves `p0`, also when the handle there has no length.
    Vec2 start_direction() const { return normalized((p1 != p0 ? p1 : p2 != p0 ? p2 : p3) - p0); }
    /// The unit direction in which the curve arrives at `p3`, also when the handle there has no length.
    Vec2 end_direction() const { return normalized(p3 - (p2 != p3 ? p2 : p1 != p3 ? p1 : p0)); }

    /// Calls visit(t) for each 0 < t < 1 at which x or y turns round.
    template <class Visit>
    void for_each_extreme(Visit visit) const {
        const Vec2 a = (p3 - p2) - (p2 - p1) * 2 + (p1 - p0);
        const Vec2 b = (p2 - p1) - (p1 - p0);
        const Vec2 c = p1 - p0;
        for (const auto& [qa, half_b, qc] : {std::array{a.x, b.x, c.x}, std::array{a.y, b.y, c.y}}) {
            const double discriminant = half_b * half_b - qa * qc;
            if (discriminant < 0) continue;
            // This form of the quadratic formula avoids cancellation, and copes with qa = 0.
            const double q = -(half_b + std::copysign(std::sqrt(discriminant), half_b));
            for (const double t : {qa != 0 ? q / qa : 0, q != 0 ? qc / q : 0}) {
                if (t > 0 && t < 1) visit(t);
            }
        }
    }
};

}  // namespace splinebake
