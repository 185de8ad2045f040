#pragma once

#include "../zones.hpp"
#include "triangulation.hpp"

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
        double cost;
    };

    /// Both must outlive it.
    void build(const Space& space, const Zones& zones, double radius);
    bool is_stale() const { return version_ != space_->doors().version(); }

    std::span<const Node> nodes() const { return nodes_; }
    /// They are found on first use, and last until the next call.
    std::span<const Leg> legs_from(Index node);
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
    const Zones* zones_ = nullptr;
    double radius_ = 0, widest_spacing_ = 0;
    std::uint64_t version_ = 0;
    std::vector<Node> nodes_;
    std::vector<Leg> legs_;
    std::vector<Corner> row_;
    std::vector<bool> is_seen_;
};

}  // namespace splinebake::runtime::navigation
