#include "output/outline_file.hpp"

#include "collide/storing.hpp"
#include "output/figures.hpp"
#include "scene/extras.hpp"
#include "text/json_writer.hpp"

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

/// The convex pieces of all walls, anticlockwise, in the level's space.
Loops convex_loops(const BakedLevel& baked) {
    Loops loops;
    const auto add = [&](const Volume& volume, const Transform& to_level) {
        const auto* solid = std::get_if<Solid>(&volume);
        if (solid != nullptr && (solid->pieces.empty() || !solid->footprint)) return;
        for (const Sheet& piece : solid != nullptr ? convex_sheets(*known_footprint(volume), baked.max_convex_vertices)
                                                   : std::get<Prism>(volume).pieces) {
            std::vector<Vec2>& loop = loops.emplace_back();
            for (const GridPoint point : piece.outline.points) loop.push_back(to_level.point(piece.grid.metres(point)));
        }
    };
    for (std::size_t part = 0; part < baked.layout.parts.size(); ++part) {
        if (baked.use_of(part).is_wall() && baked.collision.is_stored[part])
            add(baked.collision.solids.of_part(part), baked.layout.parts[part].to_level);
    }
    for (const Union& united : baked.collision.unions) {
        if (baked.use_of(united.parts[0]).is_wall()) add(united.volume, {});
    }
    return loops;
}

Loops navmesh_loops(const Navmesh& navmesh) {
    Loops loops(navmesh.polygons.size());
    for (std::size_t index = 0; index < loops.size(); ++index) {
        for (const GridPoint point : navmesh.polygons[index])
            loops[index].push_back(navmesh.surface.sheet.grid.metres(point));
    }
    return loops;
}

void write_marker(const Marker& marker, JsonWriter& json) {
    json.object([&] {
        json.member("name", marker.name);
        json.member("type", marker.type);
        json.member("position", to_micrometres(marker.position));
        json.member("radius", to_micrometres(marker.radius));
        if (marker.z != 0) json.member("z", to_micrometres(marker.z));
        if (marker.rotation != 0) json.member("rotation", marker.rotation);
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

}  // namespace

std::string outline_file(const BakedLevel& baked, const Outline& outline) {
    return json_object_of([&](JsonWriter& json) {
               const auto write_loops = [&](const char* key, const Loops& loops) {
                   json.key(key).array_of(
                       loops, [&](const std::vector<Vec2>& loop) { json.value(loop); }, JsonWriter::column);
               };
               json.member("format", "splinebake-outline");
               json.member("version", 1);
               write_loops("walls", outline.walls);
               write_loops("playArea", outline.play_area);
               json.key("lines").array([&] { write_centre_lines(baked, json); }, JsonWriter::column);
               json.key("markers").array_of(
                   baked.plan.markers, [&](const Marker& marker) { write_marker(marker, json); }, JsonWriter::column);
               if (!baked.plan.routes.empty())
                   json.key("routes").array_of(
                       baked.plan.routes, [&](const Route& route) { write_route(baked, route, json); },
                       JsonWriter::column);
               if (const Loops convex = convex_loops(baked); !convex.empty()) write_loops("convex", convex);
               if (baked.navmesh) write_loops("navMesh", navmesh_loops(*baked.navmesh));
           }) +
           '\n';
}

}  // namespace splinebake
