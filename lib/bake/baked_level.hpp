#pragma once

#include "enclosure/play_area.hpp"
#include "level/level.hpp"
#include "ribbon/surface.hpp"

namespace splinebake {

/// The importer that a level is made for.
enum class Engine { generic, godot, godot3, khr, unreal };

/// What a surface looks like.
struct Finish {
    Color color;
    int texture = no_texture;

    friend auto operator<=>(const Finish&, const Finish&) = default;
};

/// The stroke or the fill of a line, as it is seen.
struct Paint {
    Surface surface;
    Finish finish;
    double depth = 0;  ///< 0 is flat.
    int layer = 0;     ///< Above the layer of the part.
};

/// A line's meshes. They are kept flat, and extruded only as they are written.
struct Shape {
    std::uint32_t line = 0;
    std::vector<Paint> paints;  ///< In painting order.
    Sheet solid;                ///< The footprint of the collider or trigger: always a region.
    std::vector<Sheet> pieces;  ///< Convex pieces that tile `solid` and are stored in its place, or none.
    double lowest_z = 0, highest_z = 0;
    double depth = default_depth;
    std::uint32_t uses = 0;           ///< How many parts show this shape.
    std::vector<CentreLine> centres;  ///< Of an arena line, in the shape's space.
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
};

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
    Rings remnants;             ///< What does count of the colliders that are left out, on the play area's grid.
    bool has_colliders = true;  ///< False if they were all dropped.

    const Shape& shape_of(const Part& part) const { return shapes[part.shape]; }
    const Line& line_of(const Part& part) const { return level.lines[shape_of(part).line]; }
    bool has_solid(const Part& part) const { return part.keeps_solid && !shape_of(part).solid.empty(); }
    /// False for triggers, whose footprint stops nothing.
    bool is_collider(const Part& part) const { return has_solid(part) && line_of(part).role != Role::trigger; }
    /// Round all meshes, in the level's metres.
    Box bounds() const;
    /// The finest grid that holds all colliders in their places.
    Grid collider_grid() const;
};

/// The turn and shift of a placement. Engines dislike scale above a collider, so groups carry only these.
Transform rigid_frame(const Transform& placement);

}  // namespace splinebake
