#pragma once

#include "collide/volumes.hpp"
#include "enclosure/play_area.hpp"
#include "plan/plan.hpp"
#include "ribbon/surface.hpp"

namespace splinebake {

/// The places where an agent fits, for an engine's own path finder.
struct Navmesh {
    Surface surface;
    Rings polygons;          ///< Convex, on the surface's grid.
    double radius = 0;       ///< The agent's.
    double z = 0;            ///< Of the lowest arena line.
    TriangleMesh on_floors;  ///< The surface where it lies, if the level has floors.
};

/// Warns if it is empty. Throws InputError past a limit.
Navmesh bake_navmesh(const Plan& plan, const PlayArea& play_area, double radius, std::size_t max_vertices,
                     std::vector<Diagnostic>& diagnostics);

void lay_on_floors(const Plan& plan, const Layout& layout, const Solids& solids, Navmesh& navmesh);

}  // namespace splinebake
