#include "bake/bake.hpp"

#include <utility>

#include "bake/advice.hpp"
#include "bake/blocks.hpp"
#include "bake/collider_modes.hpp"
#include "bake/cutouts.hpp"
#include "bake/flush_walls.hpp"
#include "bake/height_advice.hpp"
#include "bake/layers.hpp"
#include "bake/meshing.hpp"
#include "bake/pivots.hpp"
#include "bake/sealing.hpp"
#include "threads/parallel.hpp"

namespace splinebake {

BakedLevel bake(Level level, const BakeOptions& options) {
    const ThreadAllowance allowance(options.threads);
    std::vector<Diagnostic> diagnostics = std::exchange(level.warnings, {});
    const auto report = [&](const std::vector<Diagnostic>& found) {
        diagnostics.insert(diagnostics.end(), found.begin(), found.end());
    };
    for (const Vec2 position : options.spawns)
        level.markers.push_back({.name = "spawn", .type = "spawn", .position = position});
    level = with_arena_blocks(with_cutouts(std::move(level), diagnostics));

    LevelMeshes meshes = mesh_level(level, options);
    report(find_likely_mistakes(level, meshes));
    report(advise_on_heights(level, meshes, options.plane));
    std::vector<Route> routes = routes_of(level);
    Sealed sealed;
    try {
        sealed = seal_level(level, std::move(meshes), options);
        report(sealed.diagnostics);
        meshes = with_collider_mode(level, std::move(sealed.meshes), sealed.play_area, options);
    } catch (const TooComplex& error) {
        throw InputError({level.file}, "limit", "in the union of all colliders, " + error.message());
    }
    const Crossroads crossroads = find_crossroads(level, meshes, options.plane);
    meshes = with_pivots(level, without_flush_walls(with_layers(std::move(meshes), crossroads)));
    std::optional<Navmesh> navmesh;
    if (options.navmesh && sealed.play_area)
        navmesh = bake_navmesh(level, meshes, *sealed.play_area, options, diagnostics);

    std::erase_if(diagnostics, [&](const Diagnostic& diagnostic) {
        return std::find(options.allow.begin(), options.allow.end(), diagnostic.code) != options.allow.end();
    });
    return {std::move(level),        options.engine,
            options.merge_render,    std::move(meshes.shapes),
            std::move(meshes.parts), meshes.layer_height,
            std::move(diagnostics),  std::move(sealed.play_area),
            sealed.stores_bridges,   options.colliders != Colliders::none,
            std::move(routes),       std::move(navmesh)};
}

}  // namespace splinebake
