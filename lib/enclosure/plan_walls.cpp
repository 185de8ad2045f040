#include "enclosure/plan_walls.hpp"

#include "enclosure/heights.hpp"
#include "enclosure/relief.hpp"
#include "enclosure/touches.hpp"
#include "geometry/disjoint_sets.hpp"

namespace splinebake {
namespace {

/// Metres. A collider that takes part only in places is cut to about this precision.
constexpr double cut_precision = 0.25;

/// The lowest opening that the agent passes. One that was drawn just as high as the agent lets it through.
double opening_for(const Headroom& headroom) { return std::max(lowest_wall, 2 * headroom.agent_radius - 1e-5); }

bool stands_on_floor(const Headroom& headroom, Vec2 metres, Heights wall) {
    return headroom.floors.has_top(metres, cut_precision, {wall.bottom - opening_for(headroom), wall.top});
}

/// Of the walls that set the ground's height, which are the arena lines if there are any: those that hang in the air,
/// by their section or above a wall that they meet, as a lintel does.
std::vector<bool> walls_aloft(const Footprints& footprints, std::span<const Marker> markers, const Headroom& headroom) {
    const bool has_arena = footprints.has(Role::arena);
    const double opening = opening_for(headroom);
    const auto leads = [&](const Wall& wall) {
        return wall.first_ring < wall.end_ring && (!has_arena || wall.role == Role::arena);
    };
    std::vector<bool> is_aloft(footprints.walls.size());
    Box bottoms;
    for (const Wall& wall : footprints.walls) {
        if (leads(wall)) bottoms.add(Box{{wall.heights.bottom - wall.lift}, {common_heights(wall).bottom}});
    }
    if (headroom.plane != Plane::xz || !footprints.must_be_enclosed || bottoms.size().x < opening) return is_aloft;

    const Footprints leaders = footprints.rebuilt([&](std::uint32_t wall) {
        return leads(footprints.walls[wall]) ? footprints.rings_of(footprints.walls[wall]) : Rings{};
    });
    DisjointSets storeys(is_aloft.size());
    std::set<std::uint32_t> uppers;
    for_each_touch(leaders, EdgeTree(leaders.rings), default_snap / footprints.grid.step() + 1,
                   [&](const Touch& touch) {
                       const auto bottom = [&](std::uint32_t wall) {
                           return heights_near(footprints.walls[wall], touch.place)[0].bottom;
                       };
                       const double rise = bottom(touch.other) - bottom(touch.one);
                       if (std::abs(rise) < opening) {
                           storeys.join(touch.one, touch.other);
                       } else {
                           uppers.insert(rise > 0 ? touch.other : touch.one);
                       }
                   });
    std::vector<bool> is_upper(is_aloft.size()), is_grounded(is_aloft.size());
    for (const std::uint32_t wall : uppers) is_upper[storeys.find(wall)] = true;
    for (std::uint32_t index = 0; index < is_aloft.size(); ++index) {
        const Wall& wall = footprints.walls[index];
        if (!leads(wall) || (!is_upper[storeys.find(index)] && wall.lift < opening)) continue;
        const auto is_at_its_height = [&](const Marker& marker) {
            return marker.is_spawn() && marker.z > wall.heights.bottom - opening && marker.z < wall.heights.top;
        };
        const auto stands = [&](GridPoint point) {
            return stands_on_floor(headroom, footprints.grid.metres(point), heights_near(wall, as_vec2(point))[0]);
        };
        if (std::ranges::any_of(markers, is_at_its_height) || std::ranges::all_of(footprints.points_of(wall), stands))
            continue;
        is_aloft[index] = true;
    }
    // What climbs follows a ground of its own, and so does all that goes on from it.
    for (std::uint32_t index = 0; index < is_aloft.size(); ++index) {
        if (leads(footprints.walls[index]) && z_range(*footprints.walls[index].path).size().x > 0)
            is_grounded[storeys.find(index)] = true;
    }
    for (std::uint32_t index = 0; index < is_aloft.size(); ++index)
        is_aloft[index] =
            is_aloft[index] && (footprints.walls[index].lift >= opening || !is_grounded[storeys.find(index)]);
    return is_aloft;
}

/// Tells whether a collider is at the height of the arena lines near a place.
class ArenaHeights {
public:
    ArenaHeights(const Footprints& footprints, const std::vector<bool>& is_aloft, const Headroom& headroom)
        : footprints_(footprints),
          headroom_(headroom),
          arenas_(footprints.rebuilt([&](std::uint32_t wall) {
              return footprints.walls[wall].role == Role::arena && !is_aloft[wall]
                         ? footprints.rings_of(footprints.walls[wall])
                         : Rings{};
          })),
          owners_(arenas_),
          all_owners_(footprints),
          precision_(std::max(4.0, cut_precision / footprints.grid.step())) {
        for (const Wall& wall : arenas_.walls) {
            if (wall.role != Role::arena || is_aloft[&wall - arenas_.walls.data()]) continue;
            common_ = shared_by(common_, from_ground(wall, common_heights(wall)));
            whole_ = {std::min(whole_.bottom, from_ground(wall, wall.heights).bottom),
                      std::max(whole_.top, wall.heights.top)};
        }
    }

    /// What is left of a wall, or nothing if that is all of it.
    std::optional<Rings> cut(const Wall& wall) {
        if (wall.role == Role::arena || whole_.bottom > whole_.top) return std::nullopt;
        const Heights least = common_heights(wall);
        if (reaches(least, common_) && is_low(least, {whole_.bottom, common_.top})) return std::nullopt;
        if (!reaches(wall.heights, whole_)) return Rings{};
        // An agent of no known size cannot be said to pass under a crate that hangs low.
        minds_opening_ = headroom_.agent_radius > 0 || touches_another(wall);
        Rings rings = footprints_.rings_of(wall);
        std::vector<Probe> probes = probe_outline(rings, wall);
        if (std::all_of(probes.begin(), probes.end(), is_kept)) return std::nullopt;
        if (std::none_of(probes.begin(), probes.end(), is_kept)) return Rings{};
        Rings kept;
        add_kept_boxes(GridBox::around(rings.points).grown(1), probes, wall, kept);
        rings.append(kept);
        return polygon_boolean(rings, Inside::twice, footprints_.grid);
    }

private:
    struct Probe {
        Vec2 place;
        bool is_kept = false;
    };
    static bool is_kept(const Probe& probe) { return probe.is_kept; }

    Heights from_ground(const Wall& arena, Heights heights) const {
        return {heights.bottom - (is_flat() ? arena.lift : 0), heights.top};
    }
    bool is_flat() const { return headroom_.plane == Plane::xz; }

    bool reaches(const Heights& wall, const Heights& arena) const {
        if (!is_flat()) return wall.overlaps(arena);
        return wall.top >= arena.bottom + lowest_wall - 1e-9 && (wall.overlaps(arena) || is_low(wall, arena));
    }

    /// In an upright level, the agent moves in the middle of the arena's depth.
    bool is_low(const Heights& wall, const Heights& arena) const {
        if (is_flat()) return wall.bottom - arena.bottom < opening_for(headroom_);
        return headroom_.agent_radius == 0 || wall.bottom < (arena.bottom + arena.top) / 2 + headroom_.agent_radius;
    }

    bool blocks(const Heights& wall, const Heights& arena, Vec2 place) const {
        return reaches(wall, arena) && (!minds_opening_ || is_low(wall, arena) ||
                                        stands_on_floor(headroom_, place * footprints_.grid.step(), wall));
    }

    bool touches_another(const Wall& wall) {
        const std::span<const GridPoint> points = footprints_.points_of(wall);
        bool touches = false;
        if (points.empty()) return false;
        all_owners_.tree().for_each_in(
            GridBox::around(points).grown(static_cast<std::int32_t>(default_snap / footprints_.grid.step()) + 1),
            [&](const Edge& edge) {
                touches = touches || &footprints_.walls[footprints_.wall_of_point(edge.from_index)] != &wall;
            });
        return touches;
    }

    /// Lines that are about as near as the nearest count too, since an arena can have several above each other.
    bool takes_part(const Wall& wall, Vec2 place) {
        const std::optional<Edge> nearest = owners_.tree().nearest(place);
        if (!nearest) return true;
        const double least = length(nearest->nearest_to(place) - place);
        const double reach = 1.25 * least + precision_;
        const std::vector<Heights> own = heights_near(wall, place);
        bool found = false;
        auto keep = [&](const GridBox& box) { return !found && box.squared_distance(place) <= reach * reach; };
        auto visit = [&](const Edge& edge) {
            const Vec2 beside = edge.nearest_to(place);
            if (found || length(beside - place) > reach) return;
            const Wall& arena = arenas_.walls[arenas_.wall_of_point(edge.from_index)];
            // Only its nearest stretch speaks for a line that climbs, or a steep one would reach every height.
            if (arena.relief && length(beside - place) > least + 1) return;
            for (const Heights& there : heights_near(arena, beside))
                found = found || std::ranges::any_of(own, [&](const Heights& here) {
                            return blocks(here, from_ground(arena, there), place);
                        });
        };

        owners_.tree().search_outwards(place, keep, visit);
        return found;
    }

    std::vector<Probe> probe_outline(const Rings& rings, const Wall& wall) {
        constexpr double most_on_an_edge = 1024;
        std::vector<Probe> probes;
        for (std::size_t ring = 0; ring < rings.size(); ++ring) {
            Vec2 from = as_vec2(rings[ring].back());
            for (const GridPoint point : rings[ring]) {
                const Vec2 to = as_vec2(point);
                const int count =
                    static_cast<int>(std::min(std::ceil(length(to - from) / precision_), most_on_an_edge));
                for (int step = 0; step < count; ++step) {
                    const Vec2 place = lerp(from, to, static_cast<double>(step) / count);
                    probes.push_back({place, takes_part(wall, place)});
                }
                from = to;
            }
        }
        return probes;
    }

    /// Halves a box until the probes in it agree.
    void add_kept_boxes(const GridBox& box, std::span<Probe> probes, const Wall& wall, Rings& kept) {
        const Vec2 size = as_vec2(box.high) - as_vec2(box.low);
        const Vec2 middle = as_vec2(box.low) + size / 2;
        const bool any = probes.empty() ? takes_part(wall, middle) : std::any_of(probes.begin(), probes.end(), is_kept);
        if (!any) return;
        if (std::all_of(probes.begin(), probes.end(), is_kept) || std::max(size.x, size.y) < precision_)
            return kept.add_box(box);
        const GridPoint split = Grid::nearest(middle);
        const bool is_wide = size.x > size.y;
        const auto is_low = [&](const Probe& probe) {
            return is_wide ? probe.place.x < split.x : probe.place.y < split.y;
        };
        const auto low_count =
            static_cast<std::size_t>(std::partition(probes.begin(), probes.end(), is_low) - probes.begin());
        add_kept_boxes({box.low, is_wide ? GridPoint{split.x, box.high.y} : GridPoint{box.high.x, split.y}},
                       probes.first(low_count), wall, kept);
        add_kept_boxes({is_wide ? GridPoint{split.x, box.low.y} : GridPoint{box.low.x, split.y}, box.high},
                       probes.subspan(low_count), wall, kept);
    }

    const Footprints& footprints_;
    const Headroom& headroom_;
    Footprints arenas_;
    Owners owners_, all_owners_;
    bool minds_opening_ = true;            ///< For the wall in hand.
    double precision_;                     ///< In steps.
    Heights common_{-HUGE_VAL, HUGE_VAL};  ///< The highest bottom and the lowest top.
    Heights whole_{HUGE_VAL, -HUGE_VAL};
};

}  // namespace

std::optional<Footprints> at_arena_height(const Footprints& footprints, std::span<const Marker> markers,
                                          const Headroom& headroom) {
    const std::vector<bool> is_aloft = walls_aloft(footprints, markers, headroom);
    std::optional<ArenaHeights> arenas;
    if (footprints.has(Role::arena)) arenas.emplace(footprints, is_aloft, headroom);
    std::map<std::uint32_t, Rings> cuts;
    for (std::uint32_t wall = 0; wall < footprints.walls.size(); ++wall) {
        std::optional<Rings> left = is_aloft[wall] ? Rings{}
                                    : arenas       ? arenas->cut(footprints.walls[wall])
                                                   : std::nullopt;
        if (left) cuts[wall] = std::move(*left);
    }
    if (cuts.empty()) return std::nullopt;
    Footprints result = footprints.rebuilt([&](std::uint32_t wall) {
        return cuts.contains(wall) ? cuts[wall] : footprints.rings_of(footprints.walls[wall]);
    });
    for (const auto& [wall, rings] : cuts) result.walls[wall].is_left_out = true;
    return result;
}

}  // namespace splinebake
