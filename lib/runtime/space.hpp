#pragma once

#include <functional>
#include <optional>

#include "doors.hpp"

namespace splinebake::runtime {

/// Free space, bounded by loops: either what they hold, or what they leave. Shut doors are taken from it.
class Space {
public:
    Space(std::span<const Loop> loops, bool is_free_within, std::span<const Door> doors = {});

    const Doors& doors() const { return doors_; }
    void set_door(std::size_t door, bool is_shut);

    const EdgeIndex& edges() const { return edges_; }
    /// Whether it is what the loops hold.
    bool is_bounded() const { return is_free_within_; }
    /// Metres by which a circle may be in a wall and only touch it: room for rounding error, and no more.
    double tolerance() const { return tolerance_; }
    /// Metres by which float32 may have moved a wall into a circle that was drawn to touch it.
    double storage_error(double radius) const {
        return std::max(radius - squeezed(radius), std::min(radius / 1024, reach_ * 0x1p-21));
    }

    /// The radius that passes a gap which was drawn just as wide as the circle, and has been rounded to the baker's
    /// grid.
    double squeezed(double radius) const { return radius - std::min(radius / 256, step_); }

    /// Whether a circle is in such a gap, or wedged in its mouth.
    bool is_in_tight_gap(Point point, double radius) const;

    // parity.cpp
    /// Exact. The loops themselves are free.
    bool is_free(Point point) const;
    bool fits(Point point, double radius) const;
    /// True only if no edge is near the box; false says nothing.
    bool is_surely_clear(const Bounds& box) const;
    std::size_t crossings(Point point, Point direction) const;

    // sweep.cpp
    sb_sweep sweep(Point from, Point to, double radius) const;
    /// Whether a straight way from within a wall comes out of it.
    bool leaves_wall(Point from, Point to) const;
    /// Needs a start that is free.
    sb_move move(Point from, Point step, double radius, double restitution) const;

    // rescue.cpp
    /// The nearest place where a circle fits, if there is one within `reach`.
    std::optional<Point> nearest_fit(Point point, double radius, double reach = EdgeIndex::endless) const;

    /// The same among the places that `is_wanted`, which must say the same of all that a circle can move between.
    std::optional<Point> nearest_fit(Point point, double radius, const std::function<bool(Point)>& is_wanted) const;

    // contacts.cpp
    sb_stuck stuck(Point point, double reach, std::span<const Point> given, std::span<Point> contacts) const;
    /// Needs a start that is free.
    sb_grow grow(Point point, double max_radius) const;

private:
    /// Bits of a cell of the grid.
    enum : std::uint8_t { centre_is_odd = 1, has_edges = 2 };

    void build_grid();
    void find_parities(const Bounds& box);
    void mark_cells(const Edge& edge);
    std::size_t column_of(double x) const;
    std::size_t row_of(double y) const;
    Point centre_of(std::size_t column, std::size_t row) const;
    bool crosses_oddly(Point from, Point to, bool& starts_on_edge) const;
    sb_sweep sweep_point(Point from, Point to) const;
    sb_sweep sweep_circle(Point from, Point step, double radius, double skin) const;
    /// The same, but with `radius` squeezed if that is all that keeps it from passing.
    sb_sweep sweep_through(Point from, Point step, double& radius, double full_radius, double skin) const;

    EdgeIndex edges_;
    Doors doors_;
    bool is_free_within_;
    double reach_ = 0;  ///< The largest coordinate.
    double tolerance_ = 1e-9;
    double step_ = 0;  ///< Of the grid that the points were rounded to; 0 if they seem exact.
    // A grid holds the parity at the centre of each cell, so that a ray need only get as far as that.
    Bounds grid_{};
    double cell_size_ = 1, cells_per_metre_ = 1;
    std::size_t columns_ = 0, rows_ = 0;
    std::vector<std::uint8_t> cells_;
};

}  // namespace splinebake::runtime
