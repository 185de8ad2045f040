#pragma once

#include <array>
#include <cstdint>
#include <limits>

#include "point.hpp"

namespace splinebake::runtime {

/// The edges of some loops, in a balanced tree of boxes. Edges can be hidden, and searches then pass them by.
class EdgeIndex {
public:
    using Id = std::uint32_t;
    static constexpr double endless = std::numeric_limits<double>::infinity();

    struct Nearest {
        Id edge = 0;
        Point point{};
        double distance = endless;
    };

    /// Ids rise through `loops`, and then through the doors.
    explicit EdgeIndex(std::span<const Loop> loops, std::span<const Door> doors = {});

    bool empty() const { return nodes_.empty(); }
    /// Needs an edge.
    const Bounds& bounds() const { return nodes_[0].bounds; }
    /// Ids are below this; a few are not edges.
    std::size_t id_limit() const { return points_.size(); }
    Edge edge(Id id) const { return {points_[id], points_[id + 1]}; }
    Id next(Id id) const { return links_[id][1]; }
    Id previous(Id id) const { return links_[id][0]; }
    bool is_edge(Id id) const { return links_[id][0] != no_edge; }
    /// What next() was before any edge was hidden.
    Id next_in_loop(Id id) const { return is_edge(id + 1) ? id + 1 : links_[id + 1][1]; }
    /// The first id of a door's loops. Past the last door, it is the limit.
    Id first_of_door(std::size_t door) const { return door_starts_[door]; }

    void set_hidden(Id id, bool is_hidden);
    /// Joins each edge that ends at a point to the next one round the same free space.
    void relink_at(Point point);

    /// Calls visit(id) for the edges in boxes for which cost(box) is less than `limit`, cheaper boxes first.
    /// `visit` may lower the limit.
    template <class Cost, class Visit>
    void search(Cost cost, const double& limit, Visit visit) const {
        struct Pending {
            double cost;
            std::uint32_t node;
        };
        // The tree halves at each level, so this is deep enough for any number of edges.
        std::array<Pending, 40> stack;
        std::size_t depth = 0;
        if (!empty()) stack[depth++] = {cost(nodes_[0].bounds), 0};
        while (depth > 0) {
            Pending at = stack[--depth];
            while (at.cost < limit) {
                const Node& node = nodes_[at.node];
                for (Id i = 0; i < node.count; ++i) {
                    if ((node.hidden >> i & 1) == 0) visit(node.first + i);
                }
                if (node.count > 0) break;
                Pending other{cost(nodes_[node.first + 1].bounds), node.first + 1};
                at = {cost(nodes_[node.first].bounds), node.first};
                if (other.cost < at.cost) std::swap(at, other);
                if (other.cost < limit) stack[depth++] = other;
            }
        }
    }

    /// Calls visit(id) at least for each edge that meets the box.
    template <class Visit>
    void for_each_in(const Bounds& box, Visit visit) const {
        search([&](const Bounds& node) { return node.overlaps(box) ? 0.0 : 1.0; }, 0.5, visit);
    }

    /// The distance is endless if no edge is nearer than `reach`.
    Nearest nearest(Point point, double reach = endless) const;

private:
    /// A leaf holds `count` edges in a row from `first`. An inner node's children are `first` and the next.
    struct Node {
        Bounds bounds;
        std::uint32_t first = 0;
        std::uint16_t count = 0;
        std::uint16_t hidden = 0;  ///< A bit for each edge.
    };

    static constexpr Id no_edge = 0xffffffff;

    void add_loop(const Loop& loop, std::vector<Node>& leaves);
    bool set_hidden(std::size_t at, Id id, bool is_hidden);

    void build(std::size_t at, std::span<Node> leaves);

    std::vector<Point> points_;  ///< Each loop repeats its first point, so that an edge is two points in a row.
    std::vector<std::array<Id, 2>> links_;
    std::vector<Node> nodes_;
    std::vector<Id> door_starts_;
};

/// A cost for EdgeIndex::search: how far along a step a circle first meets a box, as a share of the step.
class StepCost {
public:
    StepCost(Point from, Point step, double radius)
        : low_(from + Point{radius, radius}), high_(from - Point{radius, radius}), pace_{pace(step.x), pace(step.y)} {}

    double operator()(const Bounds& box) const {
        const Point a{(box.low.x - low_.x) * pace_.x, (box.low.y - low_.y) * pace_.y};
        const Point b{(box.high.x - high_.x) * pace_.x, (box.high.y - high_.y) * pace_.y};
        const double enter = std::max(std::max(std::min(a.x, b.x), std::min(a.y, b.y)), 0.0);
        const double leave = std::min(std::max(a.x, b.x), std::max(a.y, b.y));
        // Shaded down, so that rounding never hides a box.
        return enter * (1 - 1e-12) <= leave ? enter * (1 - 1e-12) : EdgeIndex::endless;
    }

private:
    /// Finite, since zero times infinity is no number.
    static double pace(double step) { return std::abs(step) > 1e-200 ? 1 / step : 1e200; }

    Point low_, high_, pace_;
};

}  // namespace splinebake::runtime
