#pragma once

#include "geometry/vec2.hpp"

namespace splinebake {

/// An affine map, given by where it takes the two axes and the origin: SVG's matrix(a b c d e f) in pairs.
struct Transform {
    Vec2 x_axis{1, 0};
    Vec2 y_axis{0, 1};
    Vec2 origin;

    static Transform translation(Vec2 offset) { return {{1, 0}, {0, 1}, offset}; }
    static Transform scaling(double x, double y) { return {{x, 0}, {0, y}, {}}; }
    /// Turns the X axis towards the Y axis.
    static Transform rotation(double degrees);

    Vec2 vector(Vec2 v) const { return x_axis * v.x + y_axis * v.y; }
    Vec2 point(Vec2 p) const { return vector(p) + origin; }
    Box box(const Box& box) const;
    double determinant() const { return cross(x_axis, y_axis); }
    /// Needs a determinant other than zero.
    Transform inverse() const;
    /// The factor by which lengths grow on average.
    double mean_stretch() const { return std::sqrt(std::abs(determinant())); }
    /// Its turn and shift alone.
    Transform rigid() const { return {normalized(x_axis), turned_left(normalized(x_axis)), origin}; }
    /// The most that any length is multiplied by.
    double largest_stretch() const;
    /// The least that any length is multiplied by.
    double smallest_stretch() const;

    friend bool operator==(const Transform&, const Transform&) = default;
};

/// Applies `inner` first, then `outer`.
inline Transform operator*(const Transform& outer, const Transform& inner) {
    return {outer.vector(inner.x_axis), outer.vector(inner.y_axis), outer.point(inner.origin)};
}

}  // namespace splinebake
