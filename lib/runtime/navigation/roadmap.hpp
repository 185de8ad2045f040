#pragma once

#include "../zones.hpp"
#include "sight.hpp"

// Where metres differ in cost, a cheapest way is straight except round walls and at the borders of zones. A roadmap
// holds a few such places, and the straight legs between them.
namespace splinebake::runtime::navigation {

class Roadmap {
public:
    struct Node {
        Point place;
        Point outwards{};  ///< From its wall. Zero at a border, where a way may turn in any direction.
        double bend = 0;   ///< The sine of half the angle by which the wall turns there.
        bool has_legs = false;
        Index first_leg = 0, end_leg = 0;

        bool is_on_border() const { return outwards == Point{}; }
        /// Whether a line in this direction only grazes its wall, give or take an angle.
        bool is_grazed_by(Point direction, double slack) const {
            const double across = dot(direction, outwards), sine = bend + slack;
            return across * across <= sine * sine * dot(direction, direction);
        }
    };
    struct Leg {
        Index to;
        bool is_measured;
        double cost;  ///< Its length, until it is measured.
    };

    /// All three must outlive it.
    void build(const Space& space, const Mesh& mesh, const Zones& zones, double radius);
    bool is_stale() const { return version_ != space_->doors().version(); }

    std::span<const Node> nodes() const { return nodes_; }
    /// They are found on first use, and last until the next call.
    std::span<Leg> legs_from(Index node);
    /// Endless if it is not clear. Most legs are of no use even at their length, and are never asked about.
    double cost_of(Index from, Leg& leg) const;
    /// Calls visit(node) at least for each node that a point can go straight to, on a way to `goal` that is no longer
    /// than `limit`. `visit` may lower the limit.
    template <class Visit>
    void for_each_in_view(Point point, Point goal, const double& limit, Visit visit) {
        const auto is_near_enough = [&](const Sight::Cone& cone) {
            const Point a = mesh_->start(cone.side), b = mesh_->start(next_side(cone.side)), middle = (a + b) * 0.5;
            return length(middle - point) + length(goal - middle) - length(b - a) <= limit;
        };
        sight_.look(point, goal, is_near_enough, visit);
    }
    const Zones& zones() const { return *zones_; }
    /// The widest step between the nodes of a border.
    double spacing() const { return widest_spacing_; }
    bool is_clear(Point from, Point to) const { return !space_->sweep(from, to, radius_).hit; }
    /// Just outside the border that is nearest to a point, and the way that border runs.
    std::pair<Point, Point> beside_border(Point point) const;
    /// That place, for a point in a zone that can go straight there; or else the point.
    Point way_out(Point point) const;

private:
    /// An outline that ways go round, and how closely its nodes must follow it.
    struct Outline {
        const EdgeIndex& edges;
        double offset;  ///< At which a way passes it.
        double longest, widest_bulge;
        bool is_border;
    };
    /// A pointed vertex, in a row of them.
    struct Corner {
        Point place, in, out;
        double turned;  ///< Radians, along the row, once past it.
    };

    void add_nodes_round(const Outline& outline);
    void cover(const Outline& outline, std::span<const Corner> row, Point in, Point out, double angle, int splits);
    void add_crossings(const EdgeIndex& border, double spacing, std::size_t first_node);
    void add_contact(Point from, Point to);
    double hair() const { return 64 * space_->tolerance(); }

    const Space* space_ = nullptr;
    const Mesh* mesh_ = nullptr;
    const Zones* zones_ = nullptr;
    double radius_ = 0, widest_spacing_ = 0;
    std::uint64_t version_ = 0;
    std::vector<Node> nodes_;
    std::vector<Leg> legs_;
    Sight sight_;
    std::vector<Corner> row_;
    std::vector<bool> is_seen_;
};

}  // namespace splinebake::runtime::navigation
