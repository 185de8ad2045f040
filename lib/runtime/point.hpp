#pragma once

#include <algorithm>
#include <cmath>

#include "splinebake/world.hpp"

namespace splinebake::runtime {

inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
inline Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
inline bool operator==(Point a, Point b) { return a.x == b.x && a.y == b.y; }
inline double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
inline double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
inline double length(Point a) { return std::sqrt(dot(a, a)); }
inline Point turned_left(Point a) { return {0 - a.y, a.x}; }
inline Point turned_right(Point a) { return {a.y, 0 - a.x}; }

/// Zero for a vector too short to have a direction.
inline Point unit(Point a) {
    const double size = length(a);
    return size > 0 ? Point{a.x / size, a.y / size} : Point{};
}

struct Bounds {
    Point low, high;

    static Bounds around(Point a, Point b) {
        return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
    }
    Bounds joined(const Bounds& other) const { return {around(low, other.low).low, around(high, other.high).high}; }
    Bounds grown(double margin) const { return {low - Point{margin, margin}, high + Point{margin, margin}}; }
    bool overlaps(const Bounds& other) const {
        return std::max(std::max(low.x - other.high.x, other.low.x - high.x),
                        std::max(low.y - other.high.y, other.low.y - high.y)) <= 0;
    }
    double squared_distance(Point p) const {
        const Point gap{std::max(std::max(low.x - p.x, p.x - high.x), 0.0),
                        std::max(std::max(low.y - p.y, p.y - high.y), 0.0)};
        return dot(gap, gap);
    }
};

/// Free space lies to its right.
struct Edge {
    Point from, to;

    Point normal() const { return turned_right(unit(to - from)); }
    /// Where a point projects onto the edge's line: 0 at `from`, 1 at `to`.
    double share(Point p) const { return dot(p - from, to - from) / dot(to - from, to - from); }
    Point nearest_to(Point p) const {
        const double t = share(p);
        return t > 0 ? (t < 1 ? from + (to - from) * t : to) : from;
    }
};

}  // namespace splinebake::runtime
