#pragma once

#include "enclosure/footprints.hpp"
#include "ribbon/surface.hpp"
#include "scene/material.hpp"

namespace splinebake {

/// The stroke or the fill of a line, as it is seen.
struct RenderMesh {
    Surface surface;
    scene::Material material;
    double depth = 0;  ///< 0 is flat.
    int layer = 0;     ///< Above the layer of the part.
};

/// A line's meshes. They are kept flat, and extruded only as they are read.
struct Shape {
    std::uint32_t line = 0;
    std::vector<RenderMesh> meshes;  ///< In painting order.
    Sheet solid;                     ///< The footprint of the collider or trigger: always a region.
    std::vector<Sheet> pieces;       ///< Convex pieces that tile `solid` and are stored in its place, or none.
    double lowest_z = 0, highest_z = 0;
    double depth = default_depth;
    std::uint32_t uses = 0;  ///< How many parts show this shape.
    bool is_trigger = false;
    std::vector<CentreLine> centres;  ///< Of an arena line, in the shape's space.
    /// For a collider that is merged from others, their parts. Its `line` is then that of the first.
    std::vector<std::uint32_t> merged_parts;
};

/// A shape in its place. `to_level` is the rigid frame of its group, after `scale`.
struct Part {
    std::uint32_t shape = 0;
    int group = no_group;
    Vec2 scale{1, 1};
    Transform to_level;
    int layer = 0;
    bool keeps_solid = true;   ///< False once its collider is merged into another, or dropped.
    bool is_left_out = false;  ///< Its collider, or some of it, is at another height than the arena.

    bool has_solid(const Shape& own) const { return keeps_solid && !own.solid.empty(); }
    /// False for triggers, whose footprint stops nothing.
    bool is_collider(const Shape& own) const { return has_solid(own) && !own.is_trigger; }
};

/// What one stage of a bake hands to the next.
struct LevelMeshes {
    std::vector<Shape> shapes;
    std::vector<Part> parts;  ///< In painting order.
    double layer_height = 0;  ///< Metres that each layer is lifted, so that colours do not z-fight.

    const Shape& shape_of(const Part& part) const { return shapes[part.shape]; }
    bool is_collider(const Part& part) const { return part.is_collider(shape_of(part)); }
};

/// Round all meshes, in the level's metres.
Box bounds_of(std::span<const Shape> shapes, std::span<const Part> parts);
/// The finest grid that holds all colliders in their places.
Grid collider_grid_of(std::span<const Shape> shapes, std::span<const Part> parts);
/// Adds the outline of a part's solid, in its place.
void add_placed_solid(const Shape& shape, const Part& part, Grid grid, Rings& rings);

/// The turn and shift of a placement. Engines dislike scale above a collider, so groups carry only these.
Transform rigid_frame(const Transform& placement);

}  // namespace splinebake
