#include "collide/sealing.hpp"

#include "collide/walls.hpp"
#include "enclosure/checks.hpp"
#include "enclosure/heights.hpp"
#include "enclosure/islands.hpp"
#include "enclosure/plan_walls.hpp"
#include "enclosure/snap.hpp"

namespace splinebake {
namespace {

void fill_islands(Walls& walls, double snap) {
    const Grid grid = walls.described().grid;
    Clips clips(grid);
    for (const auto& [wall, inside] : assemble_islands(walls.described(), snap).insides) {
        const Wall& island = walls.described().walls[wall];
        const ClipRegion* clip = clips.region_of(
            island.clip,
            island.instance != nullptr ? island.to_level * island.item->course.transform.inverse() : Transform{});
        const Grid coarser = clip != nullptr ? clip->grid() : grid;
        Rings rings;
        add_moved(inside, grid, {}, coarser, rings);
        rings = polygon_boolean(rings, Inside::positive, coarser);
        walls.patch(wall, clip != nullptr ? clip->cut(std::move(rings), coarser) : rings, coarser);
    }
    walls.store_patches();
}

/// The footprints of all walls, and the union of those that the plan view shows.
struct PlanView {
    PlanView(const Walls& walls, std::span<const Marker> markers, const Headroom& headroom)
        : all(walls.footprints()), at_height(at_arena_height(all, markers, headroom)), united(shown()) {}

    const Footprints& shown() const { return at_height ? *at_height : all; }

    Footprints all;
    std::optional<Footprints> at_height;
    WallUnion united;
};

/// The smallest, since that gets through the most.
double radius_of_spawns(std::span<const Marker> markers) {
    double least = 0;
    for (const Marker& marker : markers) {
        if (marker.is_spawn() && marker.radius > 0 && (least == 0 || marker.radius < least)) least = marker.radius;
    }
    return least;
}

/// Walls that will be one collider have their seams shut by that, and a patch would only be a bump.
void drop_united_seams(const Walls& walls, const Grouping& grouping, PlanView& view) {
    if (view.united.seams.empty() || grouping.prisms.empty()) return;
    std::vector<std::size_t> groups(grouping.likeness.size());
    for (std::size_t group = 0; group < grouping.prisms.size(); ++group) {
        for (const std::uint32_t part : grouping.prisms[group].parts) groups[part] = group + 1;
    }
    Owners owners(view.shown());
    std::erase_if(view.united.seams, [&](GridPoint seam) {
        std::set<std::size_t> near;
        owners.tree().for_each_in(GridBox{seam, seam}.grown(2), [&](const Edge& edge) {
            if (length(edge.nearest_to(as_vec2(seam)) - as_vec2(seam)) <= 2)
                near.insert(groups[walls.part_of(view.shown().wall_of_point(edge.from_index))]);
        });
        return near.size() <= 1 && !near.contains(0);
    });
}

}  // namespace

Sealed seal(const Plan& plan, const Layout& layout, Solids solids, const Grouping& grouping,
            const SealOptions& options) {
    Sealed sealed{std::move(solids)};
    const bool has_island = plan.has(Role::island);
    // Bridges are stored only where the level itself calls for them, so that asking for an outline changes no mesh.
    const bool must_be_enclosed = options.require_enclosed || plan.has(Role::arena);
    sealed.stores_bridges = options.storage.unites_all() || must_be_enclosed || options.snap;
    const bool needs_union =
        sealed.stores_bridges || options.wants_play_area || (options.check && options.agent_radius > 0);
    const bool needs_checks = options.check && (needs_union || std::ranges::any_of(plan.markers, &Marker::is_spawn) ||
                                                has_island || options.max_step > 0);
    if (!needs_union && !needs_checks && !has_island) return sealed;

    const double snap = options.snap.value_or(default_snap);
    Walls walls(plan, layout, sealed.solids, options.storage.collider_pieces.has_value(), must_be_enclosed);
    fill_islands(walls, snap);
    const CheckOptions checks{snap, options.agent_radius, options.max_step, plan.plane};
    if (!needs_union) {
        if (needs_checks) sealed.diagnostics = check_level(plan, walls.footprints(), nullptr, {}, checks);
        return sealed;
    }

    const Floors floors = must_be_enclosed ? floors_of(plan, layout, sealed.solids) : Floors{};
    const Headroom headroom{plan.plane,
                            options.agent_radius > 0 ? options.agent_radius : radius_of_spawns(plan.markers), floors};
    auto view = std::make_unique<PlanView>(walls, plan.markers, headroom);
    drop_united_seams(walls, grouping, *view);
    // What is proved must be what is stored, so bridged colliders are united afresh.
    const auto add = [&](const Bridges& bridges) {
        for (const auto& [wall, patches] : bridges) walls.patch(wall, patches, walls.described().grid);
        view.reset();
        view = std::make_unique<PlanView>(walls, plan.markers, headroom);
    };
    bridge_gaps(
        snap, plan.markers, [&] { return std::tie(view->shown(), view->united); }, add);

    const Footprints& shown = view->shown();
    const Enclosure enclosure(shown, view->united.faces, plan.markers);
    sealed.play_area = enclosure.play_area();
    for (std::uint32_t wall = 0; wall < shown.walls.size(); ++wall)
        sealed.solids.uses[walls.part_of(wall)].is_left_out = shown.walls[wall].is_left_out;
    if (needs_checks) sealed.diagnostics = check_level(plan, view->all, &enclosure, floors, checks);
    if (options.shows_plan && !(needs_checks && must_be_enclosed)) {
        Findings findings(plan);
        check_levels(shown, findings);
        std::ranges::move(findings.take(), std::back_inserter(sealed.diagnostics));
    }
    if (sealed.stores_bridges) walls.store_patches();
    return sealed;
}

}  // namespace splinebake
