#include "collide/grouping.hpp"

#include <numeric>

#include "enclosure/touches.hpp"
#include "geometry/box_tree.hpp"
#include "geometry/disjoint_sets.hpp"

namespace splinebake {
namespace {

using Parts = std::vector<std::uint32_t>;

std::vector<std::uint32_t> likeness_of(const Plan& plan, const Layout& layout, const Storage& storage) {
    const bool is_joined = storage.mode == Colliders::joined;
    const bool minds_physics = storage.mode == Colliders::merged || (is_joined && !storage.reads_surfaces);
    std::map<std::pair<Properties, PhysicsMaterial>, std::uint32_t> numbers{{{}, 0}};
    std::vector<std::uint32_t> likeness(layout.parts.size());
    for (std::size_t index = 0; index < likeness.size(); ++index) {
        const Properties& own = layout.item_of(layout.parts[index]).properties;
        const PhysicsMaterial physics = minds_physics ? physics_of(own) : PhysicsMaterial{};
        Properties all = is_joined ? plan.identity_of(plan.placed[layout.parts[index].placed]) : Properties{};
        if (!all.empty() || physics != PhysicsMaterial{})
            likeness[index] = numbers.try_emplace({std::move(all), physics}, numbers.size()).first->second;
    }
    return likeness;
}

std::vector<Parts> alike_prisms(const Plan& plan, const Layout& layout, const Solids& solids,
                                const std::vector<std::uint32_t>& likeness) {
    std::map<std::tuple<Heights, Solids::Kind, std::uint32_t>, std::size_t> kinds;
    std::vector<Parts> groups;
    for (std::uint32_t index = 0; index < layout.parts.size(); ++index) {
        const auto* prism = std::get_if<Prism>(&solids.of_part(index));
        if (!solids.uses[index].is_static() || prism == nullptr) continue;
        const auto [kind, is_new] = kinds.try_emplace(
            {prism->span.raised(plan.groups.z(layout.parts[index].group)), solids.uses[index].kind, likeness[index]},
            groups.size());
        if (is_new) groups.emplace_back();
        groups[kind->second].push_back(index);
    }
    return groups;
}

/// Those whose boxes come within `snap` of another's.
Parts with_neighbours(const Layout& layout, const Solids& solids, const Parts& parts, double snap) {
    std::vector<Box> boxes;
    boxes.reserve(parts.size());
    for (const std::uint32_t part : parts)
        boxes.push_back(layout.parts[part].to_level.box(box_of(solids.of_part(part))).grown(snap / 2));
    const std::vector<bool> has_neighbour = overlapping(boxes);
    Parts found;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        if (has_neighbour[index]) found.push_back(parts[index]);
    }
    return found;
}

/// Joins each wall that lies wholly within another to the one whose edge is next on its right, which is that other or
/// is within it too.
void join_buried(const Footprints& footprints, const EdgeTree& tree, DisjointSets& sets) {
    const Rings& rings = footprints.rings;
    std::vector<std::pair<GridPoint, std::uint32_t>> tips;
    std::vector<int> outlines(footprints.walls.size());
    for (std::uint32_t wall = 0; wall < footprints.walls.size(); ++wall) {
        for (std::uint32_t ring = footprints.walls[wall].first_ring; ring < footprints.walls[wall].end_ring; ++ring) {
            if (signed_area(rings[ring]) <= 0) continue;
            tips.emplace_back(std::ranges::max(rings[ring], {}, &GridPoint::x), wall);
            ++outlines[sets.find(wall)];
        }
    }
    std::ranges::sort(tips, std::greater{});
    std::vector<bool> is_buried(footprints.walls.size());
    std::vector<std::pair<std::uint32_t, std::uint32_t>> joins;
    for (const auto& [tip, wall] : tips) {
        const GridPoint start{std::min(tip.x + 1, grid_limit), tip.y};
        const std::optional<EdgeTree::Hit> hit = tree.cast(as_vec2(start), {1, 0});
        if (!hit) continue;
        const std::uint32_t other = footprints.wall_of_point(hit->edge.from_index);
        // If what touches it is buried, the tip that is furthest to the right will tell.
        if (sets.find(other) == sets.find(wall) && outlines[sets.find(wall)] > 1) continue;
        // Beside a lone outline, it is just as buried as that is. Counting windings each time would be quadratic.
        const bool is_within = hit->edge.to.y > hit->edge.from.y ||
                               (outlines[sets.find(other)] == 1 ? is_buried[other] : tree.winding_at(start) > 0);
        is_buried[wall] = is_within;
        if (is_within) joins.emplace_back(wall, other);
    }
    for (const auto& [one, other] : joins) sets.join(one, other);
}

void add_touching(const Layout& layout, const Solids& solids, const Parts& parts, Grid grid, double snap,
                  std::vector<Grouping::Group>& groups) {
    const Footprints footprints = solids.footprints(layout, parts, grid);
    const EdgeTree tree(footprints.rings);
    DisjointSets sets(parts.size());
    std::set<std::pair<std::uint32_t, std::uint32_t>> gaps;
    // Rounding can widen a gap by a step.
    for_each_touch(footprints, tree, snap / grid.step() + 1, [&](const Touch& touch) {
        if (touch.gap == 0) sets.join(touch.one, touch.other);
        if (sets.find(touch.one) != sets.find(touch.other)) gaps.emplace(touch.one, touch.other);
    });
    join_buried(footprints, tree, sets);
    std::erase_if(gaps, [&](const auto& gap) { return sets.find(gap.first) == sets.find(gap.second); });
    for (const auto& [one, other] : gaps) sets.join(one, other);

    std::map<std::uint32_t, Grouping::Group> by_first;
    for (std::uint32_t wall = 0; wall < parts.size(); ++wall) {
        if (const std::uint32_t first = sets.find(wall); first != wall)
            by_first.try_emplace(first, Grouping::Group{{parts[first]}}).first->second.parts.push_back(parts[wall]);
    }
    for (const auto& gap : gaps) by_first[sets.find(gap.first)].has_gaps = true;
    for (auto& [first, group] : by_first) groups.push_back(std::move(group));
}

}  // namespace

Grouping group_colliders(const Plan& plan, const Layout& layout, const Solids& solids, const Storage& storage,
                         double snap) {
    if (!storage.unites()) return {};
    Grouping grouping{.likeness = likeness_of(plan, layout, storage)};
    const Grid grid = solids.grid(layout);
    for (Parts& parts : alike_prisms(plan, layout, solids, grouping.likeness)) {
        try {
            if (storage.unites_all()) {
                grouping.prisms.push_back({std::move(parts)});
            } else if (parts = with_neighbours(layout, solids, parts, snap + 2 * grid.step()); !parts.empty()) {
                add_touching(layout, solids, parts, grid, snap, grouping.prisms);
            }
        } catch (const TooComplex&) {
            grouping.is_too_complex = true;
        }
    }
    std::ranges::sort(grouping.prisms, {}, [](const Grouping::Group& group) { return group.parts[0]; });
    return grouping;
}

}  // namespace splinebake
