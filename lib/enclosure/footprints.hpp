#pragma once

#include <functional>
#include <memory>
#include <set>

#include "plan/item.hpp"
#include "polygon/edge_tree.hpp"
#include "ribbon/sampling.hpp"

namespace splinebake {

/// Throws TooComplex if footprints may not have so many points.
inline void refuse_many_points(std::size_t count) {
    if (count > 64'000'000)
        throw TooComplex(
            {"the outlines pass the limit of 64 million points", "use a larger tolerance or fewer instances"});
}

/// The line that a stroke follows, in the level's metres.
struct CentreLine {
    std::vector<Vec2> points;
    bool closed = false;
};
class Relief;

/// One collider in its place.
struct Wall {
    Role role = Role::wall;
    const Item* item = nullptr;       ///< None for a wall read back from a baked file, which cannot be checked.
    const Group* instance = nullptr;  ///< The prefab instance that placed it, if any.
    Transform to_level;               ///< From the line's own space.
    double stroke_width = 0;  ///< In the level's metres, where it is thinnest; 0 if the collider is a bare fill.
    bool has_area = false;    ///< A fill or an island, and not a stroke alone.
    std::uint32_t first_ring = 0, end_ring = 0;
    double widest_stroke = 0;  ///< Like `stroke_width`, where it is thickest.
    Heights heights{-default_depth / 2, default_depth / 2};
    double depth = default_depth;
    const Path* path = nullptr;  ///< What its stroke follows, in the line's own space.
    std::shared_ptr<const Clip> clip;
    double z = 0;     ///< Of the instance that placed it.
    double lift = 0;  ///< How far its section starts above its line.
    /// Of an arena line, through the very samples that its collider was made from.
    std::vector<CentreLine> centres;
    bool is_left_out = false;  ///< It is at another height than the arena, and so has lost some of its rings or all.
    std::shared_ptr<const Relief> relief;  ///< None if `heights` holds at every place.

    /// As messages name it.
    std::string name() const { return instance == nullptr ? item->name : instance->name + '/' + item->name; }
    std::vector<Polyline> centre_lines() const { return splinebake::centre_lines(*path, to_level, item->fineness); }
};

/// The colliders of a level, seen from the front, on one grid.
struct Footprints {
    Grid grid;
    Rings rings;
    std::vector<Wall> walls;
    bool must_be_enclosed = false;

    /// A copy in which each wall has the rings that rings_for(index) gives.
    template <class RingsFor>
    Footprints rebuilt(RingsFor rings_for) const {
        Footprints result{grid, {}, walls, must_be_enclosed};
        for (std::uint32_t wall = 0; wall < walls.size(); ++wall) {
            result.walls[wall].first_ring = static_cast<std::uint32_t>(result.rings.size());
            result.rings.append(rings_for(wall));
            result.walls[wall].end_ring = static_cast<std::uint32_t>(result.rings.size());
        }
        return result;
    }
    bool has(Role role) const;
    Rings rings_of(const Wall& wall) const;
    std::span<const GridPoint> points_of(const Wall& wall) const;
    std::uint32_t wall_of_point(std::uint32_t point) const;

    /// The rings of the walls for which keep(index) holds.
    template <class Keep>
    Rings rings_where(Keep keep) const {
        Rings kept;
        for (std::uint32_t wall = 0; wall < walls.size(); ++wall) {
            if (keep(wall)) kept.append(rings_of(walls[wall]));
        }
        return kept;
    }
};

/// Finds the wall that a point on the outline of the union came from. Its index is built on first use.
class Owners {
public:
    explicit Owners(const Footprints& footprints) : footprints_(footprints) {}

    std::uint32_t at(Vec2 steps);
    /// The last wall that covers a point, or null.
    const Wall* over(GridPoint point);
    std::set<std::uint32_t> all_over(GridPoint point);
    const EdgeTree& tree();

private:
    const Footprints& footprints_;
    std::optional<EdgeTree> tree_;
};

/// The width of the rectangle with the same area and perimeter, or the diameter of a rounder shape.
double mean_width(double area, double outline);

CentreLine centre_line_of(const Polyline& polyline, const Transform& transform = {});

/// Calls visit(point, heading) in the middle of each of `count` equal stretches of some lines.
void walk_evenly(std::span<const Polyline> polylines, std::size_t count, const std::function<void(Vec2, Vec2)>& visit);

}  // namespace splinebake
