#pragma once

#include "bake/meshes.hpp"
#include "bake/navigation.hpp"
#include "bake/routes.hpp"
#include "enclosure/play_area.hpp"
#include "scene/engines.hpp"

namespace splinebake {

/// All that a bake finds out. make_scene() arranges its meshes for output.
struct BakedLevel {
    Level level;
    Engine engine = Engine::generic;
    bool merges_render = false;  ///< Then instances are meshed in their places, and groups carry no transform.
    std::vector<Shape> shapes;
    std::vector<Part> parts;  ///< In painting order.
    double layer_height = 0;  ///< Metres that each layer is lifted, so that colours do not z-fight.
    std::vector<Diagnostic> diagnostics;
    std::optional<PlayArea> play_area;  ///< If it was wanted or needed.
    bool is_sealed = false;             ///< The colliders hold the bridges that the play area was derived with.
    bool has_colliders = true;          ///< False if they were all dropped.
    std::vector<Route> routes;
    std::optional<Navmesh> navmesh;  ///< If it was wanted.

    const Shape& shape_of(const Part& part) const { return shapes[part.shape]; }
    const Line& line_of(const Part& part) const { return level.lines[shape_of(part).line]; }
    bool has_solid(const Part& part) const { return part.has_solid(shape_of(part)); }
    bool is_collider(const Part& part) const { return part.is_collider(shape_of(part)); }
    bool is_wall(const Part& part) const { return part.is_wall(shape_of(part)); }
    Box bounds() const { return bounds_of(shapes, parts); }
    Grid collider_grid() const { return collider_grid_of(shapes, parts); }
};

}  // namespace splinebake
