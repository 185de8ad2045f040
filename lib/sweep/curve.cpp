#include "sweep/curve.hpp"

#include "geometry/trig.hpp"

namespace splinebake {

SpaceCurve::SpaceCurve(const Subpath& subpath, std::size_t span, double weld) {
    const Cubic plan = subpath.span(span);
    const KnotProfile from = subpath.profile.empty() ? KnotProfile{} : subpath.profile[span];
    const KnotProfile to = subpath.profile.empty() ? KnotProfile{} : subpath.profile[subpath.knot_after(span)];
    points_ = {with_z(plan.p0, from.z), with_z(plan.p1, from.z + from.leaving_z), with_z(plan.p2, to.z + to.arriving_z),
               with_z(plan.p3, to.z)};
    auto& [p0, p1, p2, p3] = points_;
    if (length(p1 - p0) <= weld) p1 = p0;
    if (length(p2 - p3) <= weld) p2 = p3;
    const Vec3 chord = p3 - p0;
    const auto is_on_chord = [&](Vec3 point) {
        const double share =
            chord == Vec3{} ? 0 : std::clamp(dot(point - points_[0], chord) / dot(chord, chord), 0.0, 1.0);
        return length(point - lerp(points_[0], points_[3], share)) <= weld / 1000;
    };
    is_straight_ = is_on_chord(p1) && is_on_chord(p2);
    linear_ = is_straight_ ? chord : (p1 - p0) * 3.0;
    if (is_straight_) return;
    square_ = ((p2 - p1) - (p1 - p0)) * 3.0;
    cubic_ = chord - (p2 - p1) * 3.0;
}

double SpaceCurve::control_length() const {
    return length(points_[1] - points_[0]) + length(points_[2] - points_[1]) + length(points_[3] - points_[2]);
}

Vec3 SpaceCurve::direction(double t) const {
    const auto& [p0, p1, p2, p3] = points_;
    if (is_straight_) return normalized(linear_);
    if (t == 0) return normalized((p1 != p0 ? p1 : p2 != p0 ? p2 : p3) - p0);
    if (t == 1) return normalized(p3 - (p2 != p3 ? p2 : p1 != p3 ? p1 : p0));
    for (const Vec3 way : {velocity(t), acceleration(t), cubic_}) {
        if (dot(way, way) > 1e-24) return normalized(way);
    }
    return direction(0);
}

double SpaceCurve::length_between(double from, double to) const {
    if (is_straight_) return length(linear_) * (to - from);
    // Gauss-Legendre quadrature with five points.
    constexpr std::array<Vec2, 2> pairs{
        {{0.5384693101056831, 0.4786286704993665}, {0.906179845938664, 0.2369268850561891}}};
    const double middle = (from + to) / 2;
    const double half = (to - from) / 2;
    double sum = length(velocity(middle)) * 0.5688888888888889;
    for (const auto& [offset, weight] : pairs)
        sum += (length(velocity(middle - half * offset)) + length(velocity(middle + half * offset))) * weight;
    return sum * half;
}

Vec3 carried(Vec3 vector, Vec3 from, Vec3 to) {
    const double alignment = 1 + dot(from, to);
    // A line that turns right round is taken to do so about its up.
    const Vec3 result = alignment < 1e-9 ? -vector : vector - (from + to) * (dot(vector, to) / alignment);
    return normalized(square_to(result, to));
}

double roll_between(Vec3 from, Vec3 to, Vec3 axis) { return angle_of({dot(from, to), dot(cross(from, to), axis)}); }

}  // namespace splinebake
