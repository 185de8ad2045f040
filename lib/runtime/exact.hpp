#pragma once

#include "point.hpp"

namespace splinebake::runtime {

int exact_cross_sign(Point a, Point b, Point c, Point d);
int exact_circle_sign(Point a, Point b, Point c, Point p);

/// The sign of cross(b - a, d - c), exactly. Plain arithmetic decides all but the closest calls
/// (Shewchuk, "Adaptive precision floating-point arithmetic and fast robust geometric predicates", 1997).
inline int cross_sign(Point a, Point b, Point c, Point d) {
    const double left = (b.x - a.x) * (d.y - c.y);
    const double right = (b.y - a.y) * (d.x - c.x);
    const double error = 4e-16 * (std::abs(left) + std::abs(right));
    if (std::abs(left - right) > error) return left > right ? 1 : -1;
    return exact_cross_sign(a, b, c, d);
}

/// 1 if `p` lies to the left of the line from `a` to `b`, -1 to its right, 0 on it.
inline int side_of(Point a, Point b, Point p) { return cross_sign(a, b, a, p); }

/// Whether `p` lies strictly within the circle through an anticlockwise triangle's corners, exactly.
inline bool is_in_circle(Point a, Point b, Point c, Point p) {
    const Point u = a - p, v = b - p, w = c - p;
    const double uu = dot(u, u), vv = dot(v, v), ww = dot(w, w);
    const double volume = uu * cross(v, w) + vv * cross(w, u) + ww * cross(u, v);
    const double error = 2e-15 * (uu * vv + vv * ww + ww * uu);
    return std::abs(volume) > error ? volume > 0 : exact_circle_sign(a, b, c, p) > 0;
}

}  // namespace splinebake::runtime
