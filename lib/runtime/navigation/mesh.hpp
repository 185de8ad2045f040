#pragma once

#include "../space.hpp"
#include "triangulation.hpp"

// One mesh serves every radius. Shrink each Delaunay triangle towards the centre of its circle, until its corners
// have moved by the radius. The shrunken triangles, and the *necks* that open between them, then tile the places where
// the circle's centre can be. A neck has two straight ends, the *portals*, and an arc round a vertex on either hand.
namespace splinebake::runtime::navigation {

/// Triangle `t` has the sides 3t, 3t + 1 and 3t + 2, anticlockwise. Each side starts at the corner of its number.
inline Index next_side(Index side) { return side % 3 == 2 ? side - 2 : side + 1; }
inline Index previous_side(Index side) { return side % 3 == 0 ? side + 2 : side - 1; }

/// Room for the sides that doors add.
inline constexpr Index spare_sides = 6144;

/// The two sizes of a circle that a search needs. They differ by far more than rounding, so that a gap that is open
/// always has room, and by far less than a sweep would notice.
struct Radius {
    Radius() = default;
    Radius(double radius, double tolerance)
        : of_arcs(radius > tolerance ? radius - tolerance / 16 : 0),
          of_gaps(radius > tolerance ? radius - tolerance / 32 : 0) {}

    double of_arcs = 0, of_gaps = 0;
};

/// Where a point is: in a shrunken triangle, or in the neck beyond one of its sides.
struct Place {
    Index side = none;
    bool is_in_neck = false;
};

/// A vertex of a convex chain. A path round the chain runs parallel to its edges, whatever the radius.
struct HullPoint {
    Point centre;
    Index vertex;
    Point direction{};  ///< Of the edge from the point before.
    double length = 0;  ///< Of that edge.
    double turn = 0;    ///< Radians, from that edge to the next.
};

/// One wall of a shortcut: the convex hull of its vertices, which are `hull_points()[first + i * step]`.
struct Flank {
    Index first = 0, count = 0;
    std::int8_t step = 1;
    /// Whether the portal at that end meets its vertex's circle beneath the hull, as it does beside a wall's middle.
    bool starts_sunken = false, ends_sunken = false;
};

/// A way through many triangles in one step. It leaves out the dead ends beside them.
struct Shortcut {
    Index entry = none;    ///< The side by which it enters the last triangle.
    Index shorter = none;  ///< Another from the same side.
    Index first_rank = 0, rank_count = 0;
    double clearance = 0;   ///< No larger circle gets through.
    double max_radius = 0;  ///< A larger circle may touch more than the flanks.
    Flank left, right;
};

/// What lies beyond a side.
struct Beyond {
    /// A way to any triangle but those of these ranks need not cross the side. The ranks wrap round.
    Index first_rank = 0, rank_count = 0;
    Index shortcut = none;  ///< The longest.
};

class ShortcutBuilder;

class Mesh {
public:
    /// The triangulation must have its gates. Points are located quickest within `box`.
    Mesh(const Triangulation& triangulation, std::vector<bool> is_pointed, const Bounds& box, bool has_doors);

    /// Of free triangles; the solid ones come after them. With doors it is of all, and a solid one has three walls.
    Index side_count() const { return static_cast<Index>(corners_.size()); }
    Index vertex(Index side) const { return sides_[side].vertex; }
    Index twin(Index side) const { return sides_[side].twin; }
    Point point(Index vertex) const { return points_[vertex]; }
    Point start(Index side) const { return points_[vertex(side)]; }
    HullPoint hull_point(Index side) const { return {start(side), vertex(side)}; }
    /// The unit vector along which a corner moves as its triangle shrinks.
    Point normal(Index corner) const { return corners_[corner].normal; }
    Point shrunken(Index corner, double radius) const { return start(corner) + normal(corner) * radius; }
    /// The largest radius that gets through the neck beyond a side. Negative for a wall.
    double clearance(Index side) const { return corners_[side].clearance; }
    /// The least clearance from `least` up to `most`, or else `most`.
    double tightest_gap(double least, double most) const {
        const auto gap = std::lower_bound(gaps_.begin(), gaps_.end(), least);
        return gap == gaps_.end() ? most : std::min(*gap, most);
    }
    /// The greatest clearance below a radius, or else 0. All radii between them get through the same gaps.
    double widest_shut_gap(double radius) const {
        const auto gap = std::lower_bound(gaps_.begin(), gaps_.end(), radius);
        return gap == gaps_.begin() ? 0 : gap[-1];
    }
    bool is_wall(Index side) const { return clearance(side) < 0; }
    bool is_free(Index triangle) const {
        return slots_.empty() ? 3 * triangle < side_count() : slots_[triangle].use == Slot::free;
    }
    /// No larger circle has its centre in the triangle.
    double circumradius(Index triangle) const;
    bool is_pointed(Index vertex) const { return is_pointed_[vertex]; }

    /// Needs a point where the circle fits.
    Place locate(Point point, Radius radius) const;
    bool holds(Index triangle, Point point) const;

    // mesh_patch.cpp
    /// Takes over the triangles that the triangulation has touched. The others keep their numbers.
    void patch(const Triangulation& triangulation);
    void set_pointed(Index vertex, bool is_pointed);
    bool has_doors() const { return !slots_.empty(); }
    /// Rises with each patch.
    Index version() const { return version_; }
    /// Whether a patch has changed the triangle, or one beside it.
    bool has_changed(Index triangle, Index since) const { return !slots_.empty() && slots_[triangle].changed > since; }

    // shortcuts.cpp
    /// Only searches with a goal need them, and a patch drops them.
    void add_shortcuts(double tolerance);
    bool has_shortcuts() const { return has_shortcuts_; }
    /// Each corridor and each dead end is a range of ranks.
    Index rank(Index triangle) const { return ranks_[triangle]; }
    /// Whether ways from different sides of an obstacle can meet in it.
    bool is_junction(Index triangle) const { return is_junction_[triangle] != 0; }
    const Beyond& beyond(Index side) const { return beyond_[side]; }
    const Shortcut& shortcut(Index index) const { return shortcuts_[index]; }
    const HullPoint* hull_points() const { return hull_points_.data(); }

private:
    friend class ShortcutBuilder;

    struct Side {
        Index vertex, twin;
    };
    struct Corner {
        Point normal;
        double clearance;
    };

    /// What the number of a triangle is used for, in a world with doors.
    struct Slot {
        enum Use : std::uint8_t { free, solid, unused } use = unused;
        Index changed = 0;  ///< The version.
    };

    void copy_triangles(const Triangulation& triangulation, bool has_doors);
    void mark_walls(const Triangulation& triangulation, Index triangle);
    void measure_corners(Index triangle);
    void share_clearance(Index side);
    bool is_gap(Index side) const;
    void build_grid(const Bounds& box);
    Index add_triangle(const Triangulation& triangulation, Index first_edge);

    Index walk(Index triangle, Point point) const;
    Index free_triangle_at(Point point) const;

    std::vector<Point> points_;
    std::vector<bool> is_pointed_;
    std::vector<Side> sides_;
    std::vector<Corner> corners_;
    std::vector<double> gaps_;  ///< The clearances of the necks that are narrowest between their ends, in order.

    /// For each cell, the triangle at its centre.
    std::vector<Index> grid_;
    Point grid_origin_{};
    double cells_per_metre_ = 1;
    std::size_t columns_ = 1, rows_ = 1;

    // Only a world with doors keeps these.
    std::vector<Slot> slots_;
    std::vector<Index> side_of_edge_, edge_of_side_, unused_, added_;
    Index version_ = 0;

    bool has_shortcuts_ = false;
    std::shared_ptr<ShortcutBuilder> builder_;  ///< With doors, it is kept for its scratch space.
    std::vector<Index> ranks_;
    std::vector<std::uint8_t> is_junction_;
    std::vector<Beyond> beyond_;
    std::vector<Shortcut> shortcuts_;
    std::vector<HullPoint> hull_points_;
};

}  // namespace splinebake::runtime::navigation
