#pragma once

#include <set>

#include "space.hpp"

namespace splinebake::runtime {

/// The triggers of a world, and what they make a way cost.
class Zones {
public:
    struct Area {
        std::string name, properties;
        double path_cost;
        Space space;

        bool overlaps(Point point, double radius) const;
    };

    /// Throws std::invalid_argument.
    explicit Zones(std::span<const Zone> zones);

    std::span<const Area> areas() const { return areas_; }
    bool has(std::string_view name) const { return names_.contains(name); }
    /// Calls visit(index) for each zone whose box comes within `radius` of a point, in no order.
    template <class Visit>
    void for_each_near(Point point, double radius, Visit visit) const {
        boxes_.for_each_in(Bounds{point, point}.grown(radius), [&](EdgeIndex::Id id) {
            if (id % ids_per_box == 0) visit(id / ids_per_box);
        });
    }

    /// The outlines of the zones that have a path cost.
    const EdgeIndex& borders() const { return borders_; }
    bool has_costs() const { return !borders_.empty(); }
    /// What a metre costs at a point.
    double rate_at(Point point) const;
    /// The first share of a straight way, beyond `after`, at which it crosses a border; or else 1.
    double next_crossing(Point from, Point to, double after) const;
    double cost(Point from, Point to) const;
    double cost(std::span<const Point> points) const;

private:
    static constexpr EdgeIndex::Id ids_per_box = 5;

    std::vector<Area> areas_;
    std::set<std::string_view> names_;
    EdgeIndex boxes_{{}};  ///< A rectangle for each, which fills one leaf.
    EdgeIndex borders_{{}};
};

}  // namespace splinebake::runtime
