#pragma once

#include <type_traits>

#include "geometry/vec2.hpp"

namespace splinebake {

struct Vec3 {
    double x = 0;
    double y = 0;
    double z = 0;

    Vec2 xy() const { return {x, y}; }

    friend bool operator==(Vec3, Vec3) = default;
};

// These are templates so that a pair in braces never converts to a Vec3, and calls made for Vec2 stay unambiguous.
template <class Type>
concept IsVec3 = std::is_same_v<Type, Vec3>;

template <IsVec3 V>
V operator+(V a, V b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
template <IsVec3 V>
V operator-(V a, V b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
template <IsVec3 V>
V operator-(V a) {
    return {-a.x, -a.y, -a.z};
}
template <IsVec3 V>
V operator*(V a, double factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
}
template <IsVec3 V>
double dot(V a, V b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
template <IsVec3 V>
V cross(V a, V b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
template <IsVec3 V>
double length(V a) {
    return std::sqrt(dot(a, a));
}
template <IsVec3 V>
V lerp(V a, V b, double t) {
    return a + (b - a) * t;
}

/// The unit vector along `a`, or zero for zero.
template <IsVec3 V>
V normalized(V a) {
    const double size = length(a);
    return size > 0 ? a * (1 / size) : V{};
}

/// The z that something spans, in metres.
struct Heights {
    double bottom = 0, top = 0;

    double size() const { return top - bottom; }
    Heights raised(double rise) const { return {bottom + rise, top + rise}; }
    /// False for two that only touch, one standing on the other.
    bool overlaps(const Heights& other) const { return bottom < other.top - 1e-9 && other.bottom < top - 1e-9; }
    /// 0 for a z within them.
    double distance_to(double z) const { return std::max({bottom - z, z - top, 0.0}); }

    friend auto operator<=>(const Heights&, const Heights&) = default;
};

inline Vec3 with_z(Vec2 place, double z) { return {place.x, place.y, z}; }

/// What is left of a vector without its part along a unit axis.
inline Vec3 square_to(Vec3 vector, Vec3 axis) { return vector - axis * dot(vector, axis); }

}  // namespace splinebake
