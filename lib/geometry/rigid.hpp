#pragma once

#include "geometry/transform.hpp"
#include "geometry/vec3.hpp"

namespace splinebake {

/// A turn and a shift in space, perhaps with a mirror. inverse() needs its axes to be square and of unit length.
struct Rigid {
    Vec3 x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1};
    Vec3 origin;

    /// That of a frame in plan at some height, without its scale.
    static Rigid of(const Transform& frame, double height) {
        const Vec2 along = normalized(frame.x_axis);
        return {with_z(along, 0),
                with_z(turned_left(along) * (frame.determinant() < 0 ? -1 : 1), 0),
                {0, 0, 1},
                with_z(frame.origin, height)};
    }

    Vec3 vector(Vec3 value) const { return x * value.x + y * value.y + z * value.z; }
    Vec3 point(Vec3 value) const { return vector(value) + origin; }
    Rigid operator*(const Rigid& first) const {
        return {vector(first.x), vector(first.y), vector(first.z), point(first.origin)};
    }
    Rigid inverse() const {
        const Rigid back{{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}};
        return {back.x, back.y, back.z, -back.vector(origin)};
    }
    /// A move that is given in this frame, as the space outside it sees that.
    Rigid carrying(const Rigid& move) const { return *this * move * inverse(); }
};

}  // namespace splinebake
