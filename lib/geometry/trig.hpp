#pragma once

#include "geometry/vec2.hpp"

// Trigonometry from basic arithmetic alone. C libraries differ in the last bit, which would change baked bytes.
namespace splinebake {

inline constexpr double pi = 3.14159265358979323846;

/// (cos, sin) of an angle.
Vec2 unit_at_radians(double angle);
/// (cos, sin) of an angle; exact at multiples of 90.
Vec2 unit_at_degrees(double angle);
/// The angle of a vector in radians, from -pi to pi; 0 for zero.
double angle_of(Vec2 vector);
/// The same in degrees, without the noise that would make 30 into 29.999999999999996.
inline double degrees_of(Vec2 vector) { return std::round(angle_of(vector) * 180 / pi * 1e9) / 1e9 + 0.0; }

/// `vector` turned by the angle whose (cos, sin) is `turn`.
inline Vec2 rotated(Vec2 vector, Vec2 turn) { return vector * turn.x + turned_left(vector) * turn.y; }

}  // namespace splinebake
