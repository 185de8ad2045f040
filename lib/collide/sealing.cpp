#include "collide/sealing.hpp"

#include "collide/storing.hpp"
#include "collide/walls.hpp"
#include "enclosure/checks.hpp"
#include "enclosure/heights.hpp"
#include "enclosure/islands.hpp"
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
    PlanView(const Walls& walls, Plane plane)
        : all(walls.footprints()), at_height(at_arena_height(all, plane)), united(shown()) {}

    const Footprints& shown() const { return at_height ? *at_height : all; }

    Footprints all;
    std::optional<Footprints> at_height;
    WallUnion united;
};

}  // namespace

Sealed seal(const Plan& plan, const Layout& layout, Solids solids, const SealOptions& options) {
    Sealed sealed{std::move(solids)};
    const bool has_island = plan.has(Role::island);
    // Bridges are stored only where the level itself calls for them, so that asking for an outline changes no mesh.
    sealed.stores_bridges =
        options.storage.unites() || options.require_enclosed || options.snap || plan.has(Role::arena);
    const bool needs_union =
        sealed.stores_bridges || options.wants_play_area || (options.check && options.agent_radius > 0);
    const bool needs_checks = options.check && (needs_union || std::ranges::any_of(plan.markers, &Marker::is_spawn) ||
                                                has_island || options.max_step > 0);
    if (!needs_union && !needs_checks && !has_island) return sealed;

    const double snap = options.snap.value_or(default_snap);
    Walls walls(plan, layout, sealed.solids, options.storage.collider_pieces.has_value());
    fill_islands(walls, snap);
    // An arena that is a body is no wall, but it still says that the level must be enclosed.
    const bool has_loose_arena = std::ranges::any_of(layout.parts, [&](const Part& part) {
        return part.body != no_body && layout.item_of(part).role == Role::arena;
    });
    const CheckOptions checks{options.require_enclosed || has_loose_arena, snap, options.agent_radius, options.max_step,
                              plan.plane};
    if (!needs_union) {
        if (needs_checks) sealed.diagnostics = check_level(plan, walls.footprints(), nullptr, checks);
        return sealed;
    }

    auto view = std::make_unique<PlanView>(walls, plan.plane);
    // One merged collider is this very union, so its seams are shut already, and a patch would only be a bump.
    if (!view->at_height && walls_become_one(plan, layout, sealed.solids, options.storage)) view->united.seams.clear();
    // What is proved must be what is stored, so bridged colliders are united afresh.
    const auto add = [&](const Bridges& bridges) {
        for (const auto& [wall, patches] : bridges) walls.patch(wall, patches, walls.described().grid);
        view.reset();
        view = std::make_unique<PlanView>(walls, plan.plane);
    };
    bridge_gaps(
        snap, plan.markers, [&] { return std::tie(view->shown(), view->united); }, add);

    const Footprints& shown = view->shown();
    const Enclosure enclosure(shown, view->united.faces, plan.markers);
    sealed.play_area = enclosure.play_area();
    for (std::uint32_t wall = 0; wall < shown.walls.size(); ++wall)
        sealed.solids.uses[walls.part_of(wall)].is_left_out = shown.walls[wall].is_left_out;
    if (needs_checks) sealed.diagnostics = check_level(plan, view->all, &enclosure, checks);
    if (sealed.stores_bridges) walls.store_patches();
    return sealed;
}

}  // namespace splinebake
