#include "bake/bake.hpp"

#include <utility>

#include "bake/advice.hpp"
#include "bake/blocks.hpp"
#include "bake/collider_modes.hpp"
#include "bake/layers.hpp"
#include "bake/meshing.hpp"
#include "bake/sealing.hpp"

namespace splinebake {

BakedLevel bake(Level level, const BakeOptions& options) {
    BakedLevel baked{std::move(level), options.engine, options.merge_render};
    baked.diagnostics = std::exchange(baked.level.warnings, {});
    for (const Vec2 position : options.spawns)
        baked.level.markers.push_back({.name = "spawn", .type = "spawn", .position = position});
    mark_arena_blocks(baked.level);
    mesh_lines(baked, options);
    for (Diagnostic& warning : find_likely_mistakes(baked)) baked.diagnostics.push_back(std::move(warning));
    try {
        seal_and_check(baked, options);
        apply_collider_mode(baked, options);
    } catch (const TooComplex& error) {
        throw InputError({baked.level.file}, "limit", std::string("in the union of all colliders, ") + error.what());
    }
    assign_layers(baked);
    std::erase_if(baked.diagnostics, [&](const Diagnostic& diagnostic) {
        return std::find(options.allow.begin(), options.allow.end(), diagnostic.code) != options.allow.end();
    });
    return baked;
}

}  // namespace splinebake
