#pragma once

#include <array>
#include "geometry/path.hpp"
#include "geometry/vec3.hpp"

namespace splinebake {

/// One span of a line in space. A straight one runs at an even speed.
class SpaceCurve {
public:
    /// Handles shorter than `weld` are only noise, and are dropped.
    SpaceCurve(const Subpath& subpath, std::size_t span, double weld);

    bool is_straight() const { return is_straight_; }
    double control_length() const;
    Vec3 at(double t) const { return t == 1 ? points_[3] : points_[0] + (linear_ + (square_ + cubic_ * t) * t) * t; }
    Vec3 velocity(double t) const { return linear_ + (square_ * 2.0 + cubic_ * (3 * t)) * t; }
    Vec3 acceleration(double t) const { return square_ * 2.0 + cubic_ * (6 * t); }
    /// Of unit length, also where the curve stands still.
    Vec3 direction(double t) const;
    /// Exact enough for a stretch that turns by up to a quarter turn.
    double length_between(double from, double to) const;

private:
    std::array<Vec3, 4> points_;
    Vec3 linear_, square_, cubic_;  ///< The coefficients of t.
    bool is_straight_ = false;
};

/// A vector square to `from`, carried by the least rotation that takes `from` to `to`. Both are of unit length.
Vec3 carried(Vec3 vector, Vec3 from, Vec3 to);

/// A vector square to a unit axis, turned about it by the angle whose (cos, sin) is `turn`.
inline Vec3 rolled(Vec3 vector, Vec3 axis, Vec2 turn) { return vector * turn.x + cross(axis, vector) * turn.y; }

/// Radians about the axis from one vector to the other.
double roll_between(Vec3 from, Vec3 to, Vec3 axis);

}  // namespace splinebake
