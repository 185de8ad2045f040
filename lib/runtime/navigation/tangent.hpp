#pragma once

#include "../point.hpp"

namespace splinebake::runtime::navigation {

struct Tangent {
    Point direction;
    double length;
};

/// The line from one circle to another whose centre is `apart` from it, and `shift` further to the left of the line.
/// A point is a circle of no size. Circles that overlap count as touching. The direction is zero if `apart` is.
inline Tangent tangent(Point apart, double shift) {
    const double squared = dot(apart, apart);
    if (squared <= shift * shift) return {turned_right(unit(apart)) * (shift < 0 ? -1 : 1), 0};
    const double size = std::sqrt(squared - shift * shift);
    return {(apart * size + turned_right(apart) * shift) * (1 / squared), size};
}

/// Radians from one unit vector to another, turning left if `hand` is 1 and right if it is -1: from a little below
/// zero to nearly a whole turn. The C library's answer would differ between machines.
inline double angle_between(Point from, Point to, double hand) {
    constexpr double eighth_turn = 0.7853981633974483, its_cosine = 0.7071067811865476;
    Point turn{dot(from, to), hand * cross(from, to)};
    double angle = 0;
    for (int step = 0; step < 8 && turn.x < 0.92; ++step, angle += eighth_turn)
        turn = Point{turn.x + turn.y, turn.y - turn.x} * its_cosine;
    const double t = turn.y / (1 + turn.x), u = t * t, uu = u * u;
    return angle + t * ((2 - u * (2.0 / 3)) + uu * ((2.0 / 5 - u * (2.0 / 7)) + uu * (2.0 / 9 - u * (2.0 / 11))));
}

}  // namespace splinebake::runtime::navigation
