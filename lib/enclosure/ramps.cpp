// Finds floors that lead from the play area over a wall. Each floor's top is cut into patches that are free, or that
// lie over a wall; what a wall blocks is dropped. A leak is a way through those patches.
#include <fmt/format.h>

#include "enclosure/checks.hpp"
#include "enclosure/heights.hpp"
#include "enclosure/relief.hpp"
#include "geometry/disjoint_sets.hpp"
#include "mesh/triangle_mesh.hpp"
#include "polygon/clip_region.hpp"
#include "polygon/hull.hpp"

namespace splinebake {
namespace {

/// Metres that any agent is taken to climb. A larger one climbs its radius.
constexpr double least_step = 0.1;

/// The top of the wall that a floor at this height passes over; nothing if the wall stands in its way, or is above it.
std::optional<double> top_beneath(const Wall& wall, Vec2 steps, double z) {
    std::optional<double> top;
    for (const Heights& pass : heights_near(wall, steps)) {
        if (pass.top <= z + lowest_wall) {
            top = std::max(top.value_or(-HUGE_VAL), pass.top);
        } else if (pass.bottom < z + least_step) {
            return std::nullopt;
        }
    }
    return top;
}

class RampFinder {
public:
    RampFinder(const Enclosure& enclosure, const Floors& floors, double agent_radius)
        : enclosure_(enclosure),
          footprints_(enclosure.footprints()),
          grid_(footprints_.grid),
          floors_(floors),
          step_(std::max(least_step, agent_radius)),
          owners_(footprints_) {}

    void report(Findings& findings) {
        if (std::ranges::none_of(floors_.facets(), [&](const Floors::Facet& facet) { return tops_a_wall(facet); }))
            return;
        for (const Floors::Facet& facet : floors_.facets()) add_patches(facet);
        find_areas();
        std::vector<std::uint32_t> reached;
        for (auto& [number, area] : areas_) {
            area.is_reached = area.is_in_play && (area.has_spawn || touches_ground(area));
            if (area.is_reached) reached.push_back(number);
        }
        for (std::size_t next = 0; next < reached.size(); ++next) {
            const Area& area = areas_[reached[next]];
            const auto is_way_out = [&](std::uint32_t other) { return leads_out(areas_[other]); };
            if (area.wall != nullptr && std::ranges::any_of(area.neighbours, is_way_out)) add_leak(area, findings);
            for (const std::uint32_t other : area.neighbours) {
                if (!is_way_out(other) && !std::exchange(areas_[other].is_reached, true)) reached.push_back(other);
            }
        }
    }

private:
    /// One for each ring.
    struct Patch {
        const Floors::Facet* facet;
        const Wall* wall;  ///< That it lies over, if any.
    };

    /// Patches that hang together, and are all free or all over walls.
    struct Area {
        const Wall* wall = nullptr;
        const Wall* floor = nullptr;
        Box box;
        double lowest = HUGE_VAL, base = HUGE_VAL;
        bool is_in_play = false, is_outside = false, has_spawn = false, has_end = false, is_reached = false;
        std::set<std::uint32_t> neighbours;
    };

    Vec2 metres(Vec2 steps) const { return steps * grid_.step(); }
    GridBox box_of(const Floors::Facet& facet) const {
        return GridBox{grid_.snap(facet.box().low), grid_.snap(facet.box().high)};
    }

    bool tops_a_wall(const Floors::Facet& facet) {
        bool found = false;
        owners_.tree().for_each_in(box_of(facet), [&](const Edge& edge) {
            std::vector<Vec3> ends{with_z(grid_.metres(edge.from), 0), with_z(grid_.metres(edge.to), 0)};
            for (std::size_t side = 0; side < 3 && !found; ++side)
                keep_left_of(facet.corners[side].xy(), facet.corners[(side + 1) % 3].xy(), ends);
            for (const Vec3 end : ends)
                found = found || top_beneath(footprints_.walls[footprints_.wall_of_point(edge.from_index)],
                                             grid_.steps(end.xy()), facet.z_at(end.xy()));
        });
        return found;
    }

    Rings ring_of(std::span<const Vec3> corners) const {
        std::vector<GridPoint> points;
        for (const Vec3 corner : corners) points.push_back(grid_.snap(corner.xy()));
        Rings rings;
        add_hull(points, rings);
        return rings;
    }

    Rings above(const Floors::Facet& facet, double z) const {
        std::vector<Vec3> corners;
        for (std::size_t side = 0; side < 3; ++side) {
            const Vec3 from = facet.corners[side], to = facet.corners[(side + 1) % 3];
            if (from.z >= z) corners.push_back(from);
            if ((from.z < z) != (to.z < z)) corners.push_back(lerp(from, to, (z - from.z) / (to.z - from.z)));
        }
        return ring_of(corners);
    }

    Rings less(Rings region, const Rings& other) const {
        if (other.empty() || region.empty()) return region;
        region.append(other, true);
        return polygon_boolean(region, Inside::positive, grid_);
    }

    void add_patches(const Floors::Facet& facet) {
        const Rings whole = ring_of(facet.corners);
        if (whole.empty()) return;
        std::set<std::uint32_t> near = owners_.all_over(whole.points[0]);
        owners_.tree().for_each_in(box_of(facet),
                                   [&](const Edge& edge) { near.insert(footprints_.wall_of_point(edge.from_index)); });
        Rings covered, blocked;
        std::vector<std::pair<const Wall*, Rings>> overs;
        for (const std::uint32_t index : near) {
            const Wall& wall = footprints_.walls[index];
            std::unique_ptr<ClipRegion>& region = regions_[index];
            if (!region) region = std::make_unique<ClipRegion>(footprints_.rings_of(wall), grid_);
            Rings piece = region->cut(whole, grid_);
            if (piece.empty()) continue;
            const auto z_of = [&](GridPoint point) { return facet.z_at(grid_.metres(point)); };
            const GridPoint highest = std::ranges::max(piece.points, {}, z_of);
            const std::optional<double> top = top_beneath(wall, as_vec2(highest), z_of(highest));
            const Rings low = top ? less(piece, above(facet, *top - lowest_wall)) : piece;
            covered.append(piece);
            blocked.append(low);
            if (top) overs.emplace_back(&wall, std::move(piece));
        }
        add(less(whole, covered), {&facet, nullptr});
        for (auto& [wall, piece] : overs) add(less(std::move(piece), blocked), {&facet, wall});
    }

    void add(const Rings& region, const Patch& patch) {
        const auto first = static_cast<std::uint32_t>(rings_.size());
        const std::vector<std::uint32_t> parents =
            region.size() > 1 ? ring_parents(region) : std::vector<std::uint32_t>{};
        for (std::uint32_t ring = 0; ring < region.size(); ++ring) {
            const double area = signed_area(region[ring]);
            if (area < 0) links_.emplace_back(first + ring, first + parents[ring]);
            // Rounding leaves slivers along a wall, which would lead through it.
            patches_.push_back(std::abs(area) > 2 * perimeter(region[ring]) || area < 0 ? patch : Patch{});
        }
        rings_.append(region);
        spans_[patch.facet].push_back({first, static_cast<std::uint32_t>(rings_.size())});
    }

    double z_on(std::uint32_t ring, Vec2 steps) const { return patches_[ring].facet->z_at(metres(steps)); }

    /// Calls visit(ring) for the patches that hold or pass a place at about that height.
    template <class Visit>
    void for_each_at(Vec3 place, const EdgeTree& tree, Visit visit) const {
        const Vec2 steps = grid_.steps(place.xy());
        const GridPoint point = Grid::nearest(steps);
        const auto at_height = [&](std::uint32_t ring) {
            if (patches_[ring].facet != nullptr && std::abs(z_on(ring, steps) - place.z) <= step_) visit(ring);
        };
        const double reach = 2 * default_tolerance / grid_.step();
        tree.for_each_in(GridBox{point, point}.grown(static_cast<std::int32_t>(reach) + 1), [&](const Edge& edge) {
            if (length(edge.nearest_to(steps) - steps) <= reach) at_height(rings_.ring_of(edge.from_index));
        });
        floors_.for_each_over(place.xy(), [&](const Floors::Facet& facet) {
            const auto spans = spans_.find(&facet);
            if (spans == spans_.end() || std::abs(facet.z_at(place.xy()) - place.z) > step_) return;
            for (const auto& [first, end] : spans->second) {
                if (const std::optional<std::uint32_t> ring = ring_round(point, first, end)) at_height(*ring);
            }
        });
    }

    /// The outline of a region's rings that holds a point, unless that is in a hole.
    std::optional<std::uint32_t> ring_round(GridPoint point, std::uint32_t first, std::uint32_t end) const {
        std::optional<std::uint32_t> innermost;
        int total = 0;
        for (std::uint32_t ring = first; ring < end; ++ring) {
            int winding = 0;
            GridPoint from = rings_[ring].back();
            for (const GridPoint to : rings_[ring])
                winding += winding_share({std::exchange(from, to), to, 0, 0}, point);
            total += winding;
            if (winding > 0 && (!innermost || signed_area(rings_[ring]) < signed_area(rings_[*innermost])))
                innermost = ring;
        }
        return total > 0 ? innermost : std::nullopt;
    }

    void link_patches(const EdgeTree& tree) {
        tree.for_each_pair(3, [&](const Edge& a, const Edge& b) {
            const std::uint32_t one = rings_.ring_of(a.from_index), other = rings_.ring_of(b.from_index);
            const std::optional<Vec2> place = cross_properly(a, b) ? crossing_of(a, b) : std::nullopt;
            if (place && patches_[one].facet != nullptr && patches_[other].facet != nullptr &&
                std::abs(z_on(one, *place) - z_on(other, *place)) <= step_)
                links_.emplace_back(one, other);
            return true;
        });
        for (std::uint32_t ring = 0; ring < rings_.size(); ++ring) {
            for (const GridPoint point : patches_[ring].facet != nullptr ? rings_[ring] : std::span<const GridPoint>{})
                for_each_at(with_z(grid_.metres(point), z_on(ring, as_vec2(point))), tree,
                            [&](std::uint32_t other) { links_.emplace_back(ring, other); });
        }
    }

    void describe(std::uint32_t ring, Area& area) const {
        const Patch& patch = patches_[ring];
        const std::span<const GridPoint> points = rings_[ring];
        for (const GridPoint point : points) {
            area.lowest = std::min(area.lowest, z_on(ring, as_vec2(point)));
            area.box.add(grid_.metres(point));
        }
        area.wall = patch.wall;
        area.floor = &floors_.lines()[patch.facet->floor];
        if (patch.wall != nullptr) {
            for (const Heights& pass : heights_near(*patch.wall, as_vec2(points[0])))
                area.base = std::min(area.base, pass.bottom - patch.wall->lift);
            return;
        }
        const Vec2 along = as_vec2(points[1]) - as_vec2(points[0]);
        const GridPoint inner = Grid::nearest(as_vec2(points[0]) + along / 2 + turned_left(normalized(along)) * 3);
        area.is_in_play = area.is_in_play || enclosure_.is_in_play(enclosure_.walls().at(inner));
        area.is_outside = area.is_outside || enclosure_.seal().at(inner) == Faces::outside;
    }

    /// The ends of a road and the corners of a fill, where no other floor goes on.
    std::vector<Vec3> free_ends() const {
        std::vector<Vec3> ends;
        for (std::uint32_t index = 0; index < floors_.lines().size(); ++index) {
            const Wall& floor = floors_.lines()[index];
            for (const Polyline& line : floor.centre_lines()) {
                for (const Sample& sample : line.samples) {
                    const bool is_end =
                        !line.closed && (&sample == &line.samples.front() || &sample == &line.samples.back());
                    const double z = floor.z + sample.z;
                    if ((floor.has_area || is_end) &&
                        !floors_.has_top(sample.position, least_step, {z - step_, z + step_}, index))
                        ends.push_back(with_z(sample.position, z));
                }
            }
        }
        return ends;
    }

    void find_areas() {
        const EdgeTree tree(rings_);
        link_patches(tree);
        DisjointSets sets(rings_.size());
        std::erase_if(links_, [&](const auto& link) {
            const Patch &one = patches_[link.first], &other = patches_[link.second];
            const bool are_alike = (one.wall == nullptr) == (other.wall == nullptr);
            if (are_alike && one.facet != nullptr && other.facet != nullptr) sets.join(link.first, link.second);
            return are_alike || one.facet == nullptr || other.facet == nullptr;
        });
        for (std::uint32_t ring = 0; ring < rings_.size(); ++ring) {
            if (patches_[ring].facet != nullptr) describe(ring, areas_[sets.find(ring)]);
        }
        for (const auto& [one, other] : links_) {
            areas_[sets.find(one)].neighbours.insert(sets.find(other));
            areas_[sets.find(other)].neighbours.insert(sets.find(one));
        }
        for (const Vec3 end : free_ends())
            for_each_at(end, tree, [&](std::uint32_t ring) { areas_[sets.find(ring)].has_end = true; });
        for (const Marker* spawn : enclosure_.spawns()) {
            for (const double drop : {0.0, spawn->radius})
                for_each_at(with_z(spawn->position, spawn->z - drop), tree,
                            [&](std::uint32_t ring) { areas_[sets.find(ring)].has_spawn = true; });
        }
    }

    bool touches_ground(const Area& area) {
        return std::ranges::any_of(
            area.neighbours, [&](std::uint32_t crossing) { return area.lowest <= areas_[crossing].base + step_; });
    }

    /// A bridge that only passes over the outside, and comes back in, does not.
    bool leads_out(const Area& area) {
        return area.is_outside && (area.has_end || area.neighbours.size() == 1 || touches_ground(area));
    }

    void add_leak(const Area& crossing, Findings& findings) {
        Vec2 position = crossing.box.centre();
        const GridPoint middle = grid_.snap(position);
        if (const auto edge = owners_.over(middle) == nullptr ? owners_.tree().nearest(as_vec2(middle)) : std::nullopt)
            position = metres(edge->nearest_to(as_vec2(middle)));
        findings.add(Severity::error, "leak",
                     {fmt::format(R"(the arena leaks at {}: the floor "{}" leads over "{}")", findings.place(position),
                                  crossing.floor->name(), crossing.wall->name()),
                      "end the floor inside the arena, or make the wall deeper"},
                     position, std::max(crossing.box.size().x, crossing.box.size().y),
                     {*crossing.floor, *crossing.wall});
    }

    const Enclosure& enclosure_;
    const Footprints& footprints_;
    Grid grid_;
    const Floors& floors_;
    double step_;
    Owners owners_;
    std::map<std::uint32_t, std::unique_ptr<ClipRegion>> regions_;  ///< Of walls.
    Rings rings_;
    std::vector<Patch> patches_;
    std::map<const Floors::Facet*, std::vector<std::pair<std::uint32_t, std::uint32_t>>>
        spans_;  ///< The rings of each region.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> links_;
    std::map<std::uint32_t, Area> areas_;
};

}  // namespace

void check_ramps(const Enclosure& enclosure, const Floors& floors, double agent_radius, Findings& findings) {
    RampFinder(enclosure, floors, agent_radius).report(findings);
}

}  // namespace splinebake
