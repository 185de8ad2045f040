#include "bake/bake.hpp"

#include "advice/advice.hpp"
#include "bake/meshing.hpp"
#include "collide/leaning.hpp"
#include "collide/sealing.hpp"
#include "collide/storing.hpp"
#include "look/inlays.hpp"
#include "look/skin_joins.hpp"
#include "resolve/resolve.hpp"
#include "scene/pivots.hpp"
#include "threads/parallel.hpp"

namespace splinebake {
namespace {

Storage storage_for(const BakeOptions& options) {
    const EngineProfile& engine = profile_of(options.engine);
    Storage storage{.mode = options.colliders,
                    .dynamic_pieces = options.max_convex_vertices,
                    .reads_surfaces = engine.reads_surfaces};
    if (options.colliders == Colliders::convex || engine.convex_colliders)
        storage.collider_pieces = options.max_convex_vertices;
    if (storage.collider_pieces || engine.convex_triggers) storage.trigger_pieces = options.max_convex_vertices;
    return storage;
}

NodeFreedom freedom_for(const BakeOptions& options) {
    return profile_of(options.engine).unscaled_nodes ? NodeFreedom::rigid : NodeFreedom::scale;
}

}  // namespace

BakedLevel bake(Level level, const BakeOptions& options) {
    const ThreadAllowance allowance(options.threads);
    const Storage storage = storage_for(options);
    BakedLevel baked{.engine = options.engine,
                     .max_convex_vertices = options.max_convex_vertices,
                     .chunk_size = options.merge_render ? std::optional(options.chunk_size) : std::nullopt,
                     .has_colliders = options.colliders != Colliders::none,
                     .has_convex_walls = storage.collider_pieces.has_value()};
    std::vector<Diagnostic>& diagnostics = baked.diagnostics;
    for (const Vec2 position : options.spawns)
        level.markers.push_back({.name = "spawn", .type = "spawn", .position = position});

    Plan& plan = baked.plan = resolve(std::move(level), diagnostics);
    Layout& layout = baked.layout = lay_out(plan, freedom_for(options));
    Meshes meshes = mesh_moulds(layout, storage, options.wants_paint);
    apply(join_skins(plan, layout, meshes.looks), layout, meshes);
    const road::Paver paver(plan, layout, meshes.looks, meshes.volumes,
                            [&](const Item& item) { return storage.pieces_of(item); });
    apply(road::join_roads(plan, layout, paver, diagnostics), layout, meshes);
    Solids solids(layout, std::move(meshes.volumes));
    lean_solids(plan, layout, storage, solids);
    advise_on_level(plan, layout, solids, bounds_of(layout, meshes.looks, solids), diagnostics);
    advise_on_heights(plan, layout, solids, meshes.tight_bends, diagnostics);

    try {
        Grouping grouping = group_colliders(plan, layout, solids, storage, options.snap.value_or(default_snap));
        Sealed sealed =
            seal(plan, layout, std::move(solids), grouping,
                 {storage, options.check, options.require_enclosed, options.wants_play_area || options.navmesh,
                  options.shows_plan || options.navmesh, options.snap, options.agent_radius, options.max_step});
        diagnostics.insert(diagnostics.end(), sealed.diagnostics.begin(), sealed.diagnostics.end());
        if (options.check && options.agent_radius > 0 && sealed.play_area &&
            (options.require_enclosed || plan.has(Role::arena)))
            advise_on_reach(plan, layout, sealed.solids, *sealed.play_area, options.agent_radius, diagnostics);
        baked.collision = store(plan, layout, std::move(sealed.solids), std::move(grouping), sealed.play_area, storage);
        baked.play_area = std::move(sealed.play_area);
        baked.is_sealed = sealed.stores_bridges;
    } catch (const TooComplex& error) {
        throw InputError({plan.file}, "limit", "in the union of all colliders, " + error.message());
    }
    if (baked.collision.has_unjoined)
        diagnostics.push_back(
            {Severity::warning,
             "not-joined",
             {"some walls or floors cross each other too often to be united, so each keeps its own collider",
              "simplify them", use_flag("--colliders", "per-line")},
             {plan.file}});
    if (options.navmesh && baked.play_area)
        baked.navmesh =
            bake_navmesh(plan, *baked.play_area, options.agent_radius, options.max_convex_vertices, diagnostics);

    if (baked.navmesh) lay_on_floors(plan, layout, baked.collision.solids, *baked.navmesh);

    baked.bounds = bounds_of(layout, meshes.looks, baked.collision.solids);
    baked.stack = stack(plan, layout, std::move(meshes.looks), baked.bounds);
    apply(cut_inlays(plan, layout, baked.stack), layout, baked.stack.looks);
    centre_on_pivots(baked);
    std::erase_if(diagnostics,
                  [&](const Diagnostic& each) { return std::ranges::count(options.allow, each.code) > 0; });
    return baked;
}

}  // namespace splinebake
