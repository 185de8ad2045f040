#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace splinebake {

struct Vec2 {
    double x = 0;
    double y = 0;

    friend bool operator==(Vec2, Vec2) = default;
};

inline Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
inline Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
inline Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
inline Vec2 operator*(Vec2 a, double factor) { return {a.x * factor, a.y * factor}; }
inline Vec2 operator/(Vec2 a, double divisor) { return {a.x / divisor, a.y / divisor}; }
inline double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
/// Positive if `b` lies anticlockwise of `a`, with Y up.
inline double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
inline double length(Vec2 a) { return std::sqrt(dot(a, a)); }
inline Vec2 turned_left(Vec2 a) { return {-a.y, a.x}; }
inline Vec2 lerp(Vec2 a, Vec2 b, double t) { return a + (b - a) * t; }
inline double lerp(double a, double b, double t) { return a + (b - a) * t; }

/// The unit vector along `a`, or zero for zero.
inline Vec2 normalized(Vec2 a) {
    const double size = length(a);
    return size > 0 ? a / size : Vec2{};
}

/// Where on the segment `point` is nearest: 0 at `from`, 1 at `to`.
inline double nearest_share(Vec2 point, Vec2 from, Vec2 to) {
    const Vec2 along = to - from;
    const double squared = dot(along, along);
    return squared > 0 ? std::clamp(dot(point - from, along) / squared, 0.0, 1.0) : 0;
}

inline Vec2 nearest_on_segment(Vec2 point, Vec2 from, Vec2 to) {
    return lerp(from, to, nearest_share(point, from, to));
}

/// What an edge adds to the winding number of a point: 1 or -1 if it crosses the ray to the right, or else 0.
inline int winding_share(Vec2 from, Vec2 to, Vec2 point) {
    const bool rises = to.y > point.y;
    return rises != (from.y > point.y) && (cross(to - from, point - from) > 0) == rises ? (rises ? 1 : -1) : 0;
}

/// An axis-aligned box, empty until something is added.
struct Box {
    Vec2 low{std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};
    Vec2 high = -low;

    bool empty() const { return low.x > high.x; }
    Vec2 size() const { return empty() ? Vec2{} : high - low; }
    Vec2 centre() const { return (low + high) / 2; }
    /// The largest coordinate, ignoring its sign.
    double reach() const { return empty() ? 0 : std::max({-low.x, -low.y, high.x, high.y}); }
    Box grown(double margin) const { return {low - Vec2{margin, margin}, high + Vec2{margin, margin}}; }
    bool overlaps(const Box& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y;
    }
    void add(Vec2 point) { add(Box{point, point}); }
    void add(const Box& other) {
        low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y)};
        high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y)};
    }
};

}  // namespace splinebake
