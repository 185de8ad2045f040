#include "enclosure/heights.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "enclosure/gates.hpp"
#include "enclosure/relief.hpp"
#include "enclosure/touches.hpp"
#include "geometry/disjoint_sets.hpp"

namespace splinebake {
namespace {

constexpr std::size_t most_overpasses_reported = 8;

/// For each two walls whose outlines meet, a place where they do: one where they pass over each other, if there is any.
/// None if all walls share some height.
using Contacts = std::map<std::pair<std::uint32_t, std::uint32_t>, Vec2>;

Contacts find_contacts(const Footprints& footprints, Owners& owners) {
    Heights common{-HUGE_VAL, HUGE_VAL};
    for (const Wall& wall : footprints.walls) {
        if (wall.first_ring == wall.end_ring) continue;
        common = shared_by(common, common_heights(wall));
    }
    Contacts contacts;
    if (common.overlaps(common)) return contacts;
    for_each_touch(footprints, owners.tree(), 1 - 1e-9, [&](const Touch& touch) {
        const Wall &one = footprints.walls[touch.one], &other = footprints.walls[touch.other];
        const auto [contact, is_new] = contacts.try_emplace(std::minmax(touch.one, touch.other), touch.place);
        if (!is_new && !overlap_near(one, other, touch.place) && overlap_near(one, other, contact->second))
            contact->second = touch.place;
    });
    return contacts;
}

/// A storey is a set of walls that touch and overlap in z, each with the next.
class Storeys {
public:
    explicit Storeys(const Footprints& footprints)
        : footprints_(footprints), owners_(footprints), sets_(footprints.walls.size()) {
        for (const auto& [walls, place] : find_contacts(footprints, owners_)) {
            if (overlap_near(footprints.walls[walls.first], footprints.walls[walls.second], place)) {
                sets_.join(walls.first, walls.second);
            } else {
                passes_.push_back(walls);
            }
        }
    }

    std::optional<Rings> unite(std::span<const Vec2> spawns) {
        if (passes_.empty()) return std::nullopt;
        std::map<std::uint32_t, std::vector<std::uint32_t>> beneath;
        for (auto [lower, upper] : passes_) {
            if (footprints_.walls[upper].heights.bottom < footprints_.walls[lower].heights.bottom)
                std::swap(lower, upper);
            if (sets_.find(lower) == sets_.find(upper)) {
                beneath[upper].push_back(lower);
                continue;
            }
            storeys_[sets_.find(lower)].rivals.push_back(sets_.find(upper));
            storeys_[sets_.find(upper)].rivals.push_back(sets_.find(lower));
        }
        Rings rings;
        for (std::uint32_t wall = 0; wall < footprints_.walls.size(); ++wall) {
            const auto storey = storeys_.find(sets_.find(wall));
            (storey == storeys_.end() ? rings : storey->second.rings).append(severed(wall, beneath[wall]));
        }
        add_chosen(spawns, rings);
        return polygon_boolean(rings, Inside::positive, footprints_.grid);
    }

private:
    struct Storey {
        Rings rings;
        std::vector<std::uint32_t> rivals;  ///< The storeys that it passes over or under.
        bool encloses = false;
        double extent = 0;
        bool is_chosen = false;
    };

    /// A wall, cut through along the edges of the walls that it passes over.
    Rings severed(std::uint32_t wall, const std::vector<std::uint32_t>& beneath) {
        constexpr double cut_reach = 8;
        Rings rings = footprints_.rings_of(footprints_.walls[wall]);
        if (beneath.empty()) return rings;
        Rings cuts;
        owners_.tree().for_each_in(GridBox::around(rings.points).grown(1), [&](const Edge& edge) {
            if (std::find(beneath.begin(), beneath.end(), footprints_.wall_of_point(edge.from_index)) == beneath.end())
                return;
            const Gate along{as_vec2(edge.from), as_vec2(edge.to)};
            add_bar(along, along.middle(), along.width() / 2 + cut_reach, cut_reach, cuts);
        });
        rings.append(cuts, true);
        return polygon_boolean(rings, Inside::positive, footprints_.grid);
    }

    /// Of storeys that pass over each other, keeps those that enclose something by themselves, and else the larger.
    void add_chosen(std::span<const Vec2> spawns, Rings& rings) {
        std::vector<Storey*> order;
        for (auto& [root, storey] : storeys_) {
            const Faces faces(polygon_boolean(storey.rings, Inside::positive, footprints_.grid));
            const GridBox box = storey.rings.empty() ? GridBox{} : GridBox::around(storey.rings.points);
            const auto is_enclosed = [&](Vec2 spawn) {
                return box.contains(Grid::nearest(spawn)) && Faces::is_bounded(faces.at(Grid::nearest(spawn)));
            };
            storey.encloses = std::any_of(spawns.begin(), spawns.end(), is_enclosed);
            for (std::uint32_t ring = 0; ring < faces.region().size(); ++ring) {
                storey.encloses = storey.encloses || (spawns.empty() && faces.is_hole(ring));
                storey.extent += perimeter(faces.region()[ring]);
            }
            order.push_back(&storey);
        }
        std::stable_sort(order.begin(), order.end(), [](const Storey* a, const Storey* b) {
            return std::pair{a->encloses, a->extent} > std::pair{b->encloses, b->extent};
        });
        for (Storey* storey : order) {
            const auto is_chosen = [&](std::uint32_t rival) { return storeys_[rival].is_chosen; };
            storey->is_chosen =
                storey->encloses || std::none_of(storey->rivals.begin(), storey->rivals.end(), is_chosen);
            if (storey->is_chosen) rings.append(storey->rings);
        }
    }

    const Footprints& footprints_;
    Owners owners_;
    DisjointSets sets_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> passes_;
    std::map<std::uint32_t, Storey> storeys_;
};

bool climbs(const Wall& wall) { return wall.first_ring < wall.end_ring && z_range(*wall.path).size().x > 0; }

/// How far one line must be above another for their colliders to be apart.
double clearance(const Wall& below, const Wall& above) {
    if (below.relief && above.relief) return below.relief->round_line().top - above.relief->round_line().bottom;
    return below.depth;
}

/// Adds the places where a line that climbs crosses itself or another with room between them.
void add_overpasses(const Footprints& footprints, Contacts& overpasses) {
    if (std::none_of(footprints.walls.begin(), footprints.walls.end(), climbs)) return;
    Rings lines;
    std::vector<std::uint32_t> walls;
    std::vector<double> heights;
    for (std::uint32_t index = 0; index < footprints.walls.size(); ++index) {
        const Wall& wall = footprints.walls[index];
        if (wall.first_ring == wall.end_ring) continue;
        for (const Polyline& polyline : wall.centre_lines()) {
            for (std::size_t i = 0; i < polyline.samples.size() + (polyline.closed ? 1 : 0); ++i) {
                const Sample& sample = polyline.samples[i % polyline.samples.size()];
                lines.add(footprints.grid.snap(sample.position));
                heights.resize(lines.points.size(), wall.z + sample.z);
            }
            lines.end_line();
            walls.push_back(index);
        }
    }
    // A spiral passes over itself so often that looking at all crossings would take quadratic time.
    int crossings_left = 10'000;
    EdgeTree(lines, EdgeTree::Shape::open_lines).for_each_pair(0, [&](const Edge& a, const Edge& b) {
        const std::optional<Vec2> place = crossing_of(a, b);
        if (!place) return true;
        const auto z_on = [&](const Edge& edge) {
            return lerp(heights[edge.from_index], heights[edge.to_index],
                        nearest_share(*place, as_vec2(edge.from), as_vec2(edge.to)));
        };
        const auto [lower, upper] = z_on(a) < z_on(b) ? std::pair{a, b} : std::pair{b, a};
        const std::uint32_t below = walls[lines.ring_of(lower.from_index)];
        const std::uint32_t above = walls[lines.ring_of(upper.from_index)];
        if (z_on(upper) - z_on(lower) >= clearance(footprints.walls[below], footprints.walls[above]))
            overpasses.try_emplace(std::minmax(below, above), *place);
        return overpasses.empty() || --crossings_left > 0;
    });
}

}  // namespace

std::optional<Rings> union_by_height(const Footprints& footprints, std::span<const Vec2> spawns) {
    return Storeys(footprints).unite(spawns);
}

void check_levels(const Footprints& footprints, Findings& findings) {
    Owners owners(footprints);
    Contacts overpasses = find_contacts(footprints, owners);
    // A plain wall that takes part is at the arena's height, even if it passes over another.
    const bool has_arena = footprints.has(Role::arena);
    std::erase_if(overpasses, [&](const auto& contact) {
        const Wall& one = footprints.walls[contact.first.first];
        const Wall& other = footprints.walls[contact.first.second];
        return overlap_near(one, other, contact.second) ||
               (has_arena && one.role != Role::arena && other.role != Role::arena);
    });
    add_overpasses(footprints, overpasses);
    std::size_t reported = 0;
    for (const auto& [walls, place] : overpasses) {
        const Wall& one = footprints.walls[walls.first];
        const Wall& other = footprints.walls[walls.second];
        const Vec2 position = place * footprints.grid.step();
        const std::string who = &one == &other
                                    ? fmt::format("\"{}\" passes over itself", one.name())
                                    : fmt::format(R"("{}" and "{}" pass over each other)", one.name(), other.name());
        findings.add(Severity::warning, "multi-level",
                     {fmt::format("{} at {}, and the play area and the 2D queries see only one plan of both", who,
                                  findings.place(position)),
                      "check each level by itself", use_flag("--allow", "multi-level")},
                     position, std::nullopt, {one, other});
        if (++reported == most_overpasses_reported) return;
    }
}

}  // namespace splinebake
