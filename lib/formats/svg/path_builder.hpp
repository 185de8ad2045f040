#pragma once

#include "formats/import/node_values.hpp"
#include "formats/text/budget.hpp"
#include "geometry/path.hpp"

namespace splinebake::formats::svg {

/// Lets each arc be split into quarter turns and no further.
inline constexpr double any_arc_error = std::numeric_limits<double>::infinity();

/// Turns SVG's drawing commands into knots. One builder serves many paths, to save allocations.
class PathBuilder {
public:
    explicit PathBuilder(Budget& budget) : budget_(budget) {}

    /// Starts a path whose arcs may stray by `arc_error`, in user units.
    void begin(double arc_error);
    Path finish();
    /// Of the latest path.
    InnerKnots inner_knots() const { return {inner_knots_.begin(), inner_knots_.end()}; }

    Vec2 position() const { return position_; }
    void move_to(Vec2 to);
    void line_to(Vec2 to) { curve_to(position_, to, to); }
    void curve_to(Vec2 first_control, Vec2 second_control, Vec2 to);
    /// Takes the parameters of the A command.
    void arc_to(Vec2 radii, double degrees, bool large, bool sweep, Vec2 to);
    /// Adds part of the ellipse that `axes` makes of the unit circle, from the point `start` on that circle.
    void turn(const Transform& axes, Vec2 start, double radians, Vec2 to);
    void close();

private:
    void end_subpath(bool closed);

    Budget& budget_;
    double arc_error_ = any_arc_error;
    Vec2 position_;
    std::vector<Knot> knots_;
    Path path_;
    std::vector<std::pair<std::size_t, std::size_t>> inner_knots_;
};

/// Draws path data up to its first error, and returns the text from there on; empty if all is well.
std::string_view draw_path_data(std::string_view data, PathBuilder& path);
/// Likewise for the points of a polyline or polygon.
std::string_view draw_points(std::string_view points, PathBuilder& path);

}  // namespace splinebake::formats::svg
