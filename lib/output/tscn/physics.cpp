#include "output/tscn/physics.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "plan/timetable.hpp"
#include "text/json_writer.hpp"

namespace splinebake::tscn {
namespace {

/// cos(60 degrees). A one-way ledge holds what lands on it where it is no steeper.
constexpr double least_upward = 0.5;

void set_substance(const Properties& properties, SceneText& scene) {
    const auto [friction, restitution] = physics_of(properties);
    std::string text;
    if (friction) text += fmt::format("friction = {}\n", number(*friction));
    if (restitution) text += fmt::format("bounce = {}\n", number(*restitution));
    if (!text.empty()) scene.set("physics_material_override", scene.resource("PhysicsMaterial", text));
}

void add_shape(std::string_view type, const std::string& properties, const NodePath& parent, Vec2 position,
               SceneText& scene) {
    scene.node("Shape", "CollisionShape2D", parent);
    scene.set_position(position);
    scene.set("shape", scene.resource(type, properties));
}

void add_segments(std::span<const Vec2> ends, const NodePath& parent, Vec2 position, SceneText& scene) {
    add_shape("ConcavePolygonShape2D", fmt::format("segments = {}\n", scene.vectors(ends)), parent, position, scene);
}

/// Segments are hollow, so whatever moves or senses is made of solid pieces.
void add_solid(const flat::Shape& shape, const NodePath& parent, Vec2 position, SceneText& scene) {
    if (const std::optional<flat::Circle>& circle = shape.circle)
        return add_shape("CircleShape2D", fmt::format("radius = {}\n", number(scene.pixels(circle->radius))), parent,
                         position + circle->centre, scene);
    for (const std::vector<Vec2>& piece : shape.convex)
        add_shape("ConvexPolygonShape2D", fmt::format("points = {}\n", scene.vectors(piece)), parent, position, scene);
}

/// Its top alone, as the seams between pieces would catch what passes through.
void add_ledge(const flat::Shape& shape, const NodePath& parent, Vec2 position, SceneText& scene) {
    std::vector<Vec2> ends;
    for (const std::vector<Vec2>& loop : shape.loops) {
        for (std::size_t edge = 0; edge < loop.size(); ++edge) {
            const Vec2 to = loop[(edge + 1) % loop.size()];
            if (normalized(loop[edge] - to).x > least_upward) ends.insert(ends.end(), {loop[edge], to});
        }
    }
    if (ends.empty()) return;
    add_segments(ends, parent, position, scene);
    scene.set("one_way_collision", "true");
}

/// Godot would guess these from the boxes of the pieces.
void set_mass(const Plan& plan, const flat::Mass& mass, Vec2 position, SceneText& scene) {
    constexpr double lightest = 0.001;
    const double raised = std::max(1.0, lightest / mass.kilograms);
    scene.set("mass", number(mass.kilograms * raised));
    scene.set("center_of_mass_mode", "1");
    scene.set("center_of_mass", scene.vector(position + mass.centre));
    scene.set("inertia", number(scene.pixels(scene.pixels(mass.inertia * raised))));
    if (plan.plane == Plane::xz) scene.set("gravity_scale", "0.0");
}

/// A player plays one animation, so each body has its own.
void add_animation(const std::vector<Stop>& stops, const NodePath& body, Vec2 origin, SceneText& scene) {
    std::vector<std::string> times;
    std::vector<std::string> places;
    for (const Stop& stop : stops) {
        times.push_back(number(stop.seconds));
        places.push_back(scene.vector(stop.place.xy() - origin));
    }
    const std::string animation = scene.resource(
        "Animation",
        fmt::format("length = {}\nloop_mode = 1\ntracks/0/type = \"value\"\ntracks/0/path = NodePath(\".:position\")\n"
                    "tracks/0/keys = {{\"times\": PackedFloat32Array({}), \"update\": 0, \"values\": [{}]}}\n",
                    times.back(), fmt::join(times, ","), fmt::join(places, ",")));
    scene.node("Route", "AnimationPlayer", body);
    // In any other mode than that of physics, a lift throws its load off.
    scene.set("callback_mode_process", "0");
    scene.set("libraries",
              fmt::format("{{\"\": {}}}",
                          scene.resource("AnimationLibrary", fmt::format("_data = {{\"follow\": {}}}\n", animation))));
    scene.set("autoplay", "\"follow\"");
}

/// Of the surface that has the most of its top, since Godot takes only one.
const Properties& main_properties(const Plan& plan, const flat::Shape& shape) {
    std::map<std::uint32_t, double> widths;
    for (std::size_t loop = 0; loop < shape.loops.size(); ++loop) {
        const std::vector<Vec2>& points = shape.loops[loop];
        for (std::size_t edge = 0; edge < points.size(); ++edge)
            widths[shape.edge_surfaces[loop][edge]] +=
                std::max(0.0, points[edge].x - points[(edge + 1) % points.size()].x);
    }
    return plan.items[std::ranges::max_element(widths, {}, [](const auto& entry) { return entry.second; })->first]
        .properties;
}

}  // namespace

void add_walls(const Plan& plan, const flat::Shape& walls, const NodePath& parent, SceneText& scene) {
    struct Wall {
        std::vector<std::size_t> loops;
        std::vector<Vec2> ends;
    };
    std::map<std::uint32_t, Wall> by_first_line;
    for (std::size_t loop = 0; loop < walls.loops.size(); ++loop) {
        const std::vector<std::uint32_t>& surfaces = walls.edge_surfaces[loop];
        std::map<Properties, std::uint32_t> firsts;
        std::map<std::uint32_t, std::uint32_t> first_of;
        for (const std::uint32_t surface : surfaces) first_of.try_emplace(surface);
        for (auto& [surface, first] : first_of)
            first = firsts.try_emplace(plan.items[surface].properties, surface).first->second;
        if (firsts.size() == 1) by_first_line[firsts.begin()->second].loops.push_back(loop);
        for (std::size_t edge = 0; firsts.size() > 1 && edge < surfaces.size(); ++edge) {
            std::vector<Vec2>& ends = by_first_line[first_of[surfaces[edge]]].ends;
            ends.insert(ends.end(), {walls.loops[loop][edge], walls.loops[loop][(edge + 1) % surfaces.size()]});
        }
    }
    for (const auto& [line, wall] : by_first_line) {
        const Item& item = plan.items[line];
        const NodePath body = scene.node(item.name, "StaticBody2D", parent, "wall");
        set_substance(item.properties, scene);
        scene.set_metadata(item.name, item.properties);
        for (const std::size_t loop : wall.loops) {
            scene.node("Loop", "CollisionPolygon2D", body);
            // As segments. A solid polygon has no holes, so the outside of an arena would fill it.
            scene.set("build_mode", "1");
            scene.set("polygon", scene.vectors(walls.loops[loop]));
        }
        if (!wall.ends.empty()) add_segments(wall.ends, body, {}, scene);
    }
}

NodePath add_body(const Plan& plan, const flat::Things& things, const flat::Body& body, const NodePath& parent,
                  Vec2 origin, SceneText& scene) {
    const Body& motion = *body.motion;
    const flat::Shape* shape = body.solid.shape == flat::none ? nullptr : &things.shapes[body.solid.shape];
    if (shape != nullptr && shape->loops.empty()) shape = nullptr;
    const bool is_carried = body.carrier != flat::none;
    const bool is_dynamic = motion.type == BodyType::dynamic && shape != nullptr;
    const bool is_moved = !is_dynamic && (motion.type == BodyType::moving || motion.route || is_carried);
    NodePath path = scene.node(body.name,
                               is_dynamic ? "RigidBody2D"
                               : is_moved ? "AnimatableBody2D"
                                          : "StaticBody2D",
                               parent, name_of(motion.type));
    const Vec2 position = body.solid.origin - motion.pivot.xy();
    scene.set_position(motion.pivot.xy() - origin);
    // In step with physics, a body takes no notice of its parent's moves.
    if (is_carried && is_moved) scene.set("sync_to_physics", "false");
    if (is_dynamic) set_mass(plan, shape->mass, position, scene);
    if (shape != nullptr) set_substance(main_properties(plan, *shape), scene);
    scene.set_metadata(body.name, body.properties);
    if (shape != nullptr) (motion.type == BodyType::one_way ? add_ledge : add_solid)(*shape, path, position, scene);
    if (motion.route) add_animation(timetable_of(motion, plan.routes[*motion.route]), path, origin, scene);
    return path;
}

NodePath add_trigger(const flat::Things& things, const flat::Trigger& trigger, const NodePath& parent, Vec2 origin,
                     SceneText& scene) {
    NodePath path = scene.node(trigger.name, "Area2D", parent, name_of(trigger.item->role));
    scene.set_position(trigger.position - origin);
    scene.set_metadata(trigger.name, trigger.properties);
    add_solid(things.shapes[trigger.sensor.shape], path, trigger.sensor.origin - trigger.position, scene);
    return path;
}

void add_hinges(const flat::Things& things, std::span<const NodePath> paths, SceneText& scene) {
    NodePath holder;
    for (std::size_t index = 0; index < things.bodies.size(); ++index) {
        const flat::Body& body = things.bodies[index];
        if (!body.motion->hinge) continue;
        // It has no shape, and stands for the level, which what is hinged to it must still collide with.
        if (holder.empty()) holder = scene.node("Hinges", "StaticBody2D", ".");
        scene.node(body.name, "PinJoint2D", holder);
        scene.set_position(body.motion->pivot.xy());
        const auto path_to = [](const NodePath& path) {
            return fmt::format("NodePath({})", json_string("../../" + path));
        };
        scene.set("node_a", path_to(paths[index]));
        scene.set("node_b", path_to(body.hinged_to == flat::none ? holder : paths[body.hinged_to]));
    }
}

}  // namespace splinebake::tscn
