#include "collide/navigation.hpp"

#include <fmt/format.h>

#include "enclosure/navmesh.hpp"
#include "mesh/draping.hpp"
#include "polygon/convex.hpp"
#include "text/strings.hpp"

namespace splinebake {

Navmesh bake_navmesh(const Plan& plan, const PlayArea& play_area, double radius, std::size_t max_vertices,
                     std::vector<Diagnostic>& diagnostics) {
    Sheet sheet;
    try {
        sheet = make_navmesh(play_area, radius);
    } catch (const TooComplex& error) {
        throw InputError({plan.file}, "limit", "in the navigation mesh, " + error.message());
    }
    if (sheet.empty()) {
        const Message cause = play_area.walls.empty()
                                  ? Message("the level has no walls")
                                  : Message{fmt::format("an agent {} m across fits nowhere", short_number(2 * radius)),
                                            {"use a smaller --agent-radius", "--agent-radius"}};
        diagnostics.push_back(
            {Severity::warning, "empty-navmesh", "the navigation mesh is empty: " + cause, {plan.file}});
        return {.radius = radius};
    }
    std::optional<double> z;
    for (const Placement& placed : plan.placed) {
        const Item& item = plan.items[placed.item];
        if (item.role != Role::arena) continue;
        const double own = plan.groups.z(placed.group) + z_range(item.course.path).low.x;
        z = std::min(z.value_or(own), own);
    }
    Rings polygons = convex_cells(sheet.outline.points, sheet.triangles.list(), max_vertices);
    return {map_flat(std::move(sheet), {}, 1), std::move(polygons), radius, z.value_or(0)};
}

void lay_on_floors(const Plan& plan, const Layout& layout, const Solids& solids, Navmesh& navmesh) {
    constexpr double tolerance = 0.02;
    std::vector<Facet> facets;
    for (std::uint32_t index = 0; index < layout.parts.size() && plan.plane == Plane::xz; ++index) {
        const Part& part = layout.parts[index];
        if (solids.uses[index].kind == Solids::Kind::floor)
            add_facets(mesh_of(solids.of_part(index)), part.to_level, plan.groups.z(part.group), index, facets);
    }
    if (!facets.empty())
        navmesh.on_floors = draped(navmesh.surface.sheet, Facets(std::move(facets)), navmesh.z, tolerance);
}

}  // namespace splinebake
