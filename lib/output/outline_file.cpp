#include "output/outline_file.hpp"

#include "output/json_text.hpp"

namespace splinebake {
namespace {

std::vector<std::string> centre_line_objects(const BakedLevel& baked) {
    std::vector<std::string> objects;
    for (const Part& part : baked.parts) {
        const Line& line = baked.line_of(part);
        for (const Polyline& polyline : centre_lines(line, baked.level.placement(part.group) * line.transform)) {
            std::vector<Vec2> points;
            for (const Sample& sample : polyline.samples) points.push_back(to_micrometres(sample.position));
            objects.push_back(fmt::format(R"({{"name":{},"role":"{}","closed":{},"properties":{},"points":{}}})",
                                          json_string(line.name), name_of(line.role), polyline.closed,
                                          json_object(line.settings.properties), json_points(points)));
        }
    }
    return objects;
}

/// The convex pieces of all colliders, anticlockwise, in the level's space.
Loops convex_loops(const BakedLevel& baked) {
    Loops loops;
    for (const Part& part : baked.parts) {
        if (!baked.is_collider(part)) continue;
        for (const Sheet& piece : baked.shape_of(part).pieces) {
            std::vector<Vec2>& loop = loops.emplace_back();
            for (const GridPoint point : piece.outline.points)
                loop.push_back(part.to_level.point(piece.grid.metres(point)));
        }
    }
    return loops;
}

std::string marker_object(const Marker& marker) {
    return fmt::format(R"({{"name":{},"type":{},"position":{},"radius":{},"properties":{}}})", json_string(marker.name),
                       json_string(marker.type), json_point(to_micrometres(marker.position)),
                       to_micrometres(marker.radius), json_object(marker.properties));
}

}  // namespace

std::string outline_file(const BakedLevel& baked, const Outline& outline) {
    constexpr const char* own_line = "\n  ";
    const Loops convex = convex_loops(baked);
    return fmt::format(
        "{{\"format\":\"splinebake-outline\",\"version\":1,\n\"walls\":{},\n\"playArea\":{},\n\"lines\":{},"
        "\n\"markers\":{}{}}}\n",
        json_array(outline.walls, json_points, own_line), json_array(outline.play_area, json_points, own_line),
        json_array(centre_line_objects(baked), std::identity{}, own_line),
        json_array(baked.level.markers, marker_object, own_line),
        convex.empty() ? "" : ",\n\"convex\":" + json_array(convex, json_points, own_line));
}

}  // namespace splinebake
