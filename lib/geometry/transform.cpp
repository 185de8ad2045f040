#include "geometry/transform.hpp"

#include "geometry/trig.hpp"

namespace splinebake {

Transform Transform::rotation(double degrees) {
    const Vec2 unit = unit_at_degrees(degrees);
    return {unit, turned_left(unit), {}};
}

Box Transform::box(const Box& box) const {
    Box result;
    if (box.empty()) return result;
    for (const double x : {box.low.x, box.high.x}) {
        for (const double y : {box.low.y, box.high.y}) result.add(point({x, y}));
    }
    return result;
}

Transform Transform::inverse() const {
    const double scale = determinant();
    Transform result{Vec2{y_axis.y, -x_axis.y} / scale, Vec2{-y_axis.x, x_axis.x} / scale, {}};
    result.origin = -result.vector(origin);
    return result;
}

double Transform::largest_stretch() const {
    // A 2x2 matrix is a scaled rotation plus a scaled reflection; the stretch is greatest where the two agree.
    return (length(x_axis - turned_left(y_axis)) + length(x_axis + turned_left(y_axis))) / 2;
}

double Transform::smallest_stretch() const {
    const double largest = largest_stretch();
    return largest > 0 ? std::abs(determinant()) / largest : 0;
}

}  // namespace splinebake
