#include "output/outline_file.hpp"

#include "output/figures.hpp"
#include "plan/timetable.hpp"
#include "scene/extras.hpp"

namespace splinebake {
namespace {

void write_centre_lines(const BakedLevel& baked, JsonWriter& json) {
    const Plan& plan = baked.plan;
    auto part = baked.layout.parts.begin();
    for (std::size_t index = 0; index < plan.placed.size(); ++index) {
        const Item& item = plan.items[plan.placed[index].item];
        const bool is_meshed = part != baked.layout.parts.end() && part->placed == index;
        if (!is_meshed && item.role != Role::route) continue;
        const Path& path = is_meshed ? baked.layout.moulds[part++->mould].path() : item.course.path;
        for (const Polyline& polyline : centre_lines(
                 path, plan.groups.placement(plan.placed[index].group) * item.course.transform, item.fineness)) {
            json.object([&] {
                json.member("name", item.name);
                json.member("role", name_of(item.role));
                json.member("closed", polyline.closed);
                json.key("properties").object([&] { json.raw_members(item.properties); });
                json.key("points").array_of(polyline.samples,
                                            [&](const Sample& sample) { json.value(to_micrometres(sample.position)); });
            });
        }
    }
}

Loops navmesh_loops(const Navmesh& navmesh) {
    Loops loops(navmesh.polygons.size());
    for (std::size_t index = 0; index < loops.size(); ++index) {
        for (const GridPoint point : navmesh.polygons[index])
            loops[index].push_back(navmesh.surface.sheet.grid.metres(point));
    }
    return loops;
}

void write_marker(const Marker& marker, int body, JsonWriter& json) {
    json.object([&] {
        json.member("name", marker.name);
        json.member("type", marker.type);
        json.member("position", to_micrometres(marker.position));
        json.member("radius", to_micrometres(marker.radius));
        if (marker.z != 0) json.member("z", to_micrometres(marker.z));
        if (marker.rotation != 0) json.member("rotation", marker.rotation);
        if (body != flat::none) json.member("body", body);
        json.key("properties").object([&] { json.raw_members(marker.properties); });
    });
}

void write_route(const BakedLevel& baked, const Route& route, JsonWriter& json) {
    json.object([&] {
        json.member("name", route.name);
        json.key("properties").object([&] { json.raw_members(baked.plan.items[route.item].properties); });
        write_route_shape(route, json);
    });
}

/// Writes shapes, and numbers their surfaces as it meets them.
class ThingWriter {
public:
    ThingWriter(const Plan& plan, const flat::Things& things, JsonWriter& json)
        : plan_(plan), things_(things), json_(json) {}

    void run() {
        write_surfaces_of(things_.walls, "wallSurfaces");
        if (!things_.walls.convex.empty()) write_loops("convex", things_.walls.convex, {}, JsonWriter::column);
        json_.key("bodies").array_of(
            things_.bodies, [&](const flat::Body& body) { json_.object([&] { write(body); }); }, JsonWriter::column);
        json_.key("triggers")
            .array_of(
                things_.triggers, [&](const flat::Trigger& trigger) { json_.object([&] { write(trigger); }); },
                JsonWriter::column);
        json_.key("surfaces")
            .array_of(
                surfaces_,
                [&](std::uint32_t item) {
                    json_.object([&] { write_name(plan_.items[item].name, plan_.items[item].properties); });
                },
                JsonWriter::column);
    }

private:
    void write_name(std::string_view name, const Properties& properties) {
        json_.member("name", name);
        json_.key("properties").object([&] { json_.raw_members(properties); });
    }

    void write_loops(const char* key, const Loops& loops, Vec2 origin, JsonWriter::Layout layout = JsonWriter::row) {
        json_.key(key).array_of(
            loops,
            [&](const std::vector<Vec2>& loop) {
                text_ = "[";
                for (const Vec2 point : loop) {
                    text_ += '[';
                    append_point(point + origin, micrometre_decimals, text_);
                    text_ += "],";
                }
                text_.back() = ']';
                json_.raw(text_);
            },
            layout);
    }

    void write_surfaces_of(const flat::Shape& shape, const char* key) {
        const auto write_all = [&](const std::vector<std::uint32_t>& items) {
            json_.array_of(items, [&](std::uint32_t item) {
                if (numbers_[item] == flat::none) {
                    numbers_[item] = static_cast<int>(surfaces_.size());
                    surfaces_.push_back(item);
                }
                json_.value(numbers_[item]);
            });
        };
        json_.key(key).array_of(shape.edge_surfaces, write_all);
        if (&shape == &things_.walls && shape.convex.empty()) return;
        json_.key("convexSurfaces");
        write_all(shape.convex_surfaces);
    }

    const flat::Shape& write(const flat::PlacedShape& placed) {
        static const flat::Shape nothing;
        const flat::Shape& shape = placed.shape == flat::none ? nothing : things_.shapes[placed.shape];
        write_loops("loops", shape.loops, placed.origin);
        write_loops("convex", shape.convex, placed.origin);
        if (const std::optional<flat::Circle>& circle = shape.circle) {
            const flat::Circle round = *circle;
            json_.key("circle").object([&] {
                json_.member("center", to_micrometres(round.centre + placed.origin));
                json_.member("radius", to_micrometres(round.radius));
            });
        }
        return shape;
    }

    void write(const flat::Body& body) {
        const Body& motion = *body.motion;
        write_name(body.name, body.properties);
        json_.member("bodyType", name_of(motion.type));
        json_.member("pivot", to_micrometres(motion.pivot.xy()));
        if (body.carrier != flat::none) json_.member("carrier", body.carrier);
        write_motion(plan_, motion, body.hinged_to, json_);
        if (motion.route) {
            json_.key("timetable").array_of(timetable_of(motion, plan_.routes[*motion.route]), [&](const Stop& stop) {
                json_.value(std::array{to_micrometres(stop.seconds), to_micrometres(stop.place.x),
                                       to_micrometres(stop.place.y)});
            });
        }
        write_surfaces_of(write(body.solid), "loopSurfaces");
    }

    void write(const flat::Trigger& trigger) {
        write_name(trigger.name, trigger.properties);
        json_.member("role", name_of(trigger.item->role));
        json_.member("position", to_micrometres(trigger.position));
        if (trigger.body != flat::none) json_.member("body", trigger.body);
        if (trigger.path_cost > 1) json_.member("pathCost", trigger.path_cost);
        write(trigger.sensor);
    }

    const Plan& plan_;
    const flat::Things& things_;
    JsonWriter& json_;
    std::vector<int> numbers_ = std::vector<int>(plan_.items.size(), flat::none);
    std::vector<std::uint32_t> surfaces_;
    std::string text_;
};

}  // namespace

void write_outline(const BakedLevel& baked, const Outline& outline, const flat::Things& things, JsonWriter& json) {
    const Plan& plan = baked.plan;
    // These keep every digit, so that a query of the file agrees with one of the level.
    const auto write_loops = [&](const char* key, const Loops& loops) {
        json.key(key).array_of(
            loops, [&](const std::vector<Vec2>& loop) { json.value(loop); }, JsonWriter::column);
    };
    json.member("format", "splinebake-outline");
    json.member("version", plan.format_version());
    json.member("plane", name_of(plan.plane));
    write_loops("walls", things.walls.loops);
    write_loops("playArea", outline.play_area);
    json.key("lines").array([&] { write_centre_lines(baked, json); }, JsonWriter::column);
    json.key("markers").array_of(
        plan.markers, [&](const Marker& marker) { write_marker(marker, things.body_of(marker.body), json); },
        JsonWriter::column);
    if (!plan.routes.empty())
        json.key("routes").array_of(
            plan.routes, [&](const Route& route) { write_route(baked, route, json); }, JsonWriter::column);
    ThingWriter(plan, things, json).run();
    if (baked.navmesh) write_loops("navMesh", navmesh_loops(*baked.navmesh));
}

}  // namespace splinebake
