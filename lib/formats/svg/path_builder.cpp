#include "formats/svg/path_builder.hpp"

#include <utility>

#include "geometry/trig.hpp"

namespace splinebake::formats::svg {
namespace {

/// A cubic strays this share of the radius from a quarter circle; the error falls with the sixth power of the angle.
constexpr double quarter_turn_error = 0.00028;
/// Enough for the finest tolerance at the largest coordinate.
constexpr int max_arc_pieces = 256;

int count_pieces(double radians, double radius, double allowed_error) {
    const double quarters = std::abs(radians) / (pi / 2);
    // The slack keeps a quarter or half turn whole although its end points were rounded when saved.
    int count = std::max(1, static_cast<int>(std::ceil(quarters - 0.001)));
    for (; count < max_arc_pieces; ++count) {
        const double cubed = quarters * quarters * quarters / (count * count * count);
        if (!(radius * quarter_turn_error * cubed * cubed > allowed_error)) break;
    }
    return count;
}

/// Relative commands leave rounding noise, which as a last span would spoil the join at the start.
bool is_same_point(Vec2 a, Vec2 b, Vec2 neighbour) {
    const double scale = std::max({std::abs(a.x), std::abs(a.y), std::abs(neighbour.x), std::abs(neighbour.y)});
    return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)) <= scale * 1e-12;
}

}  // namespace

void PathBuilder::begin(double arc_error) {
    arc_error_ = arc_error;
    position_ = {};
    knots_.clear();
    path_.clear();
    inner_knots_.clear();
}

Path PathBuilder::finish() {
    end_subpath(false);
    return std::exchange(path_, {});
}

void PathBuilder::move_to(Vec2 to) {
    end_subpath(false);
    position_ = to;
    knots_.push_back({to});
}

void PathBuilder::curve_to(Vec2 first_control, Vec2 second_control, Vec2 to) {
    budget_.count_points(1);
    if (knots_.size() == knots_.capacity()) budget_.spend_memory(knots_.size() * sizeof(Knot));
    if (knots_.empty()) knots_.push_back({position_});
    knots_.back().leaving = first_control - position_;
    knots_.push_back({to, second_control - to});
    position_ = to;
}

void PathBuilder::arc_to(Vec2 radii, double degrees, bool large, bool sweep, Vec2 to) {
    if (to == position_) return;
    // On the unit circle that the ellipse is made of, half the chord is the sine of half the angle.
    const Transform tilt = Transform::rotation(std::isfinite(degrees) ? std::fmod(degrees, 360) : 0);
    const Vec2 chord = to - position_;
    radii = {std::abs(radii.x), std::abs(radii.y)};
    const Vec2 half_chord = Vec2{dot(chord, tilt.x_axis) / radii.x, dot(chord, tilt.y_axis) / radii.y} / 2;
    const double size = length(half_chord);
    if (!(size > 0) || !std::isfinite(size)) return line_to(to);
    const double sine = std::min(size, 1.0);
    const double cosine = std::sqrt(1 - sine * sine) * (large ? -1 : 1);
    const double direction = sweep ? 1 : -1;
    const Vec2 along = half_chord / size;
    const Vec2 start = -along * sine - turned_left(along) * (cosine * direction);
    radii = radii * std::max(size, 1.0);
    turn(tilt * Transform::scaling(radii.x, radii.y), start, 2 * angle_of({cosine, sine}) * direction, to);
}

void PathBuilder::turn(const Transform& axes, Vec2 start, double radians, Vec2 to) {
    const int count = count_pieces(radians, std::max(length(axes.x_axis), length(axes.y_axis)), arc_error_);
    budget_.spend_steps(40 * count);
    const Vec2 quarter_piece = unit_at_radians(radians / count / 4);
    const double handle = 4.0 / 3 * quarter_piece.y / quarter_piece.x;
    const Vec2 origin = position_;
    Vec2 tangent = turned_left(start);
    for (int piece = 1; piece <= count; ++piece) {
        // Going by the chord rather than the centre keeps a nearly straight arc exact.
        const Vec2 half = unit_at_radians(radians * piece / count / 2);
        const Vec2 chord_direction = rotated(turned_left(start), half);
        const Vec2 end = piece == count ? to : origin + axes.vector(chord_direction * (2 * half.y));
        const Vec2 first_control = position_ + axes.vector(tangent * handle);
        tangent = rotated(chord_direction, half);
        curve_to(first_control, end - axes.vector(tangent * handle), end);
        if (piece < count) inner_knots_.emplace_back(path_.size(), knots_.size() - 1);
    }
}

void PathBuilder::close() {
    if (knots_.empty()) return;
    position_ = knots_.front().position;
    if (knots_.size() > 1 && is_same_point(position_, knots_.back().position, knots_[knots_.size() / 2].position)) {
        knots_.front().arriving = knots_.back().arriving;
        knots_.pop_back();
    }
    end_subpath(true);
}

void PathBuilder::end_subpath(bool closed) {
    if (closed || knots_.size() > 1) {
        budget_.count_points(1);
        budget_.spend_memory(2 * sizeof(Subpath) + knots_.size() * sizeof(Knot));
        path_.push_back({knots_, {}, closed});
    }
    knots_.clear();
}

}  // namespace splinebake::formats::svg
