#include "resolve/resolve.hpp"

#include <fmt/format.h>

#include "resolve/blocks.hpp"
#include "resolve/bodies.hpp"
#include "resolve/clones.hpp"
#include "resolve/cutouts.hpp"
#include "resolve/idle_settings.hpp"
#include "resolve/items.hpp"
#include "resolve/models.hpp"
#include "resolve/pickups.hpp"
#include "resolve/routes.hpp"
#include "resolve/scatter.hpp"
#include "threads/parallel.hpp"

namespace splinebake {

Level settled(Level level) {
    if (std::exchange(level.is_settled, true)) return level;
    formats::Warnings warnings;
    find_idle_settings(level, warnings);
    for (Diagnostic& warning : warnings.take()) level.warnings.push_back(std::move(warning));
    for (Line& line : level.lines) raise(line.path, line.settings.layer_z.value_or(0));
    place_riders_and_scatter(level);
    for (std::size_t index = 0; index < level.markers.size(); ++index) {
        Marker& marker = level.markers[index];
        if (marker.name.empty()) marker.name = fmt::format("{}-{}", marker.type, index + 1);
    }
    settle_motions(level);
    return level;
}

Plan resolve(Level level, std::vector<Diagnostic>& diagnostics) {
    level = settled(std::move(level));
    diagnostics.insert(diagnostics.end(), level.warnings.begin(), level.warnings.end());
    mark_arena_blocks(level);
    const bool has_floor = std::ranges::any_of(
        level.placed, [&](const PlacedLine& placed) { return level.lines[placed.line].role == Role::floor; });
    const Plane plane = level.plane.value_or(has_floor ? Plane::xz : Plane::xy);

    stand_models(level, plane);

    Plan plan{level.file, plane, std::move(level.page), std::move(level.hidden_layers), level.pixels_per_unit};
    plan.placed.reserve(level.placed.size());
    for (const PlacedLine& placed : level.placed) plan.placed.push_back({placed.line, placed.group});
    add_bodies(level, add_routes(level, plan.routes), plan);
    add_pickups(level, plan);
    plan.cutouts = cutouts_of(level);

    std::vector<std::shared_ptr<const TerrainSkin>> skins;
    for (TerrainSkin& skin : level.skins) skins.push_back(std::make_shared<const TerrainSkin>(std::move(skin)));
    plan.items.resize(level.lines.size());
    parallel_ranges(level.lines.size(), 4096, [&](std::size_t first, std::size_t end) {
        for (std::size_t index = first; index < end; ++index) {
            const int skin = level.lines[index].skin;
            plan.items[index] = item_of(std::move(level.lines[index]), plane, skin == no_skin ? nullptr : skins[skin]);
        }
    });
    plan.groups = std::move(level.groups);
    plan.markers = std::move(level.markers);
    plan.textures = std::move(level.textures);
    assign_cutouts(plan);
    share_clones(plan);
    return plan;
}

}  // namespace splinebake
