#include "output/outline_file.hpp"

#include "bake/extras.hpp"
#include "output/figures.hpp"
#include "text/json_writer.hpp"

namespace splinebake {
namespace {

void write_centre_lines(const BakedLevel& baked, JsonWriter& json) {
    for (const PlacedLine& placed : baked.level.placed) {
        const Line& line = baked.level.lines[placed.line];
        for (const Polyline& polyline : centre_lines(line, baked.level.placement(placed.group) * line.transform)) {
            json.object([&] {
                json.member("name", line.name);
                json.member("role", name_of(line.role));
                json.member("closed", polyline.closed);
                json.key("properties").object([&] { json.raw_members(line.settings.properties); });
                json.key("points").array_of(polyline.samples,
                                            [&](const Sample& sample) { json.value(to_micrometres(sample.position)); });
            });
        }
    }
}

/// The convex pieces of all walls, anticlockwise, in the level's space.
Loops convex_loops(const BakedLevel& baked) {
    Loops loops;
    for (const Part& part : baked.parts) {
        if (!baked.is_wall(part)) continue;
        for (const Sheet& piece : baked.shape_of(part).pieces) {
            std::vector<Vec2>& loop = loops.emplace_back();
            for (const GridPoint point : piece.outline.points)
                loop.push_back(part.to_level.point(piece.grid.metres(point)));
        }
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
        json.key("properties").object([&] {
            json.raw_members(baked.level.lines[baked.level.placed[route.placed].line].settings.properties);
        });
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
                   baked.level.markers, [&](const Marker& marker) { write_marker(marker, json); }, JsonWriter::column);
               if (!baked.routes.empty())
                   json.key("routes").array_of(
                       baked.routes, [&](const Route& route) { write_route(baked, route, json); }, JsonWriter::column);
               if (const Loops convex = convex_loops(baked); !convex.empty()) write_loops("convex", convex);
               if (baked.navmesh) write_loops("navMesh", navmesh_loops(*baked.navmesh));
           }) +
           '\n';
}

}  // namespace splinebake
