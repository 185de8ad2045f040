#pragma once

#include "bake/recipe.hpp"
#include "enclosure/footprints.hpp"
#include "ribbon/surface.hpp"
#include "scene/material.hpp"
#include "sweep/solid.hpp"

namespace splinebake {

/// The stroke or the fill of a line, as it is seen.
struct RenderMesh {
    Surface surface;
    scene::Material material;
    double depth = 0;     ///< 0 is flat.
    int layer = 0;        ///< Above the layer of the part.
    TriangleMesh stored;  ///< In place of the surface, of which at most the outline is kept.
    Box stored_box;
    bool is_sweep = false;

    bool is_stored() const { return !stored.triangles.empty(); }
    const Box& box() const { return is_stored() ? stored_box : surface.sheet.box; }
    /// Its x and y must be whole steps of the surface's grid.
    void move_by(Vec3 shift);
};

/// The triangles of a united collider that came from one part.
struct SurfaceRange {
    std::uint32_t part = 0;
    std::size_t first_triangle = 0, triangle_count = 0;
};

/// A line's meshes. Most are kept flat, and extruded only as they are read.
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
    std::vector<SurfaceRange> surfaces;  ///< For each of those.
    std::vector<Triangle> faces;  ///< All triangles of the extruded `solid`, in the order of `surfaces`; or none.
    /// A collider that follows heights. `solid` then has its grid and box, and its outline only if a check needed it.
    Solid swept;
    bool is_floor = false;
    Vec3 origin;  ///< The place that has been taken from all points, so that a body turns about its pivot.
    std::optional<Vec3> tight_bend;
    bool ignores_clip = false;

    /// The z that something of a depth spans about the line.
    Heights heights_for(double any_depth, Plane plane) const { return depth_span(any_depth, is_floor, plane); }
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
    BodyType body = BodyType::fixed;
    Vec2 nudge;  ///< Of a shared render mesh, which keeps its walls out of the planes of other walls.

    bool has_solid(const Shape& own) const { return keeps_solid && !(own.solid.empty() && own.swept.empty()); }
    /// False for triggers, whose footprint stops nothing.
    bool is_collider(const Shape& own) const { return has_solid(own) && !own.is_trigger; }
    /// Whether it counts in the play area and the 2D queries.
    bool is_wall(const Shape& own) const { return is_collider(own) && !own.is_floor && body == BodyType::fixed; }
};

/// What one stage of a bake hands to the next.
struct LevelMeshes {
    std::vector<Shape> shapes;
    std::vector<Part> parts;  ///< In painting order.
    double layer_height = 0;  ///< Metres that each layer is lifted, so that colours do not z-fight.

    const Shape& shape_of(const Part& part) const { return shapes[part.shape]; }
    bool is_collider(const Part& part) const { return part.is_collider(shape_of(part)); }
    bool is_wall(const Part& part) const { return part.is_wall(shape_of(part)); }
};

/// Round all meshes, in the level's metres.
Box bounds_of(std::span<const Shape> shapes, std::span<const Part> parts);
/// The finest grid that holds all static colliders in their places.
Grid collider_grid_of(std::span<const Shape> shapes, std::span<const Part> parts);
/// Adds the outline of a part's solid, in its place.
void add_placed_solid(const Shape& shape, const Part& part, Grid grid, Rings& rings);

/// The turn and shift of a placement. Engines dislike scale above a collider, so groups carry only these.
Transform rigid_frame(const Transform& placement);

}  // namespace splinebake
