#include "bake/navigation.hpp"

#include <fmt/format.h>

#include "enclosure/navmesh.hpp"
#include "polygon/convex.hpp"
#include "text/strings.hpp"

namespace splinebake {

Navmesh bake_navmesh(const Level& level, const LevelMeshes& meshes, const PlayArea& play_area,
                     const BakeOptions& options, std::vector<Diagnostic>& diagnostics) {
    Sheet sheet;
    try {
        sheet = make_navmesh(play_area, options.agent_radius);
    } catch (const TooComplex& error) {
        throw InputError({level.file}, "limit", "in the navigation mesh, " + error.message());
    }
    if (sheet.empty()) {
        const std::string cause = play_area.walls.empty()
                                      ? "the level has no walls"
                                      : fmt::format("an agent {} m across fits nowhere; use a smaller --agent-radius",
                                                    short_number(2 * options.agent_radius));
        diagnostics.push_back(
            {Severity::warning, "empty-navmesh", "the navigation mesh is empty: " + cause, {level.file}});
        return {.radius = options.agent_radius};
    }
    std::optional<double> z;
    for (const Part& part : meshes.parts) {
        const Shape& shape = meshes.shape_of(part);
        if (level.lines[shape.line].role != Role::arena) continue;
        const double own = level.placement_z(part.group) + shape.lowest_z;
        z = std::min(z.value_or(own), own);
    }
    Rings polygons = convex_cells(sheet.outline.points, sheet.triangles, options.max_convex_vertices);
    return {map_flat(std::move(sheet), {}, 1), std::move(polygons), options.agent_radius, z.value_or(0)};
}

}  // namespace splinebake
