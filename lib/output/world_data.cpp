#include "output/world_data.hpp"

#include "text/json_writer.hpp"

namespace splinebake {
namespace {

std::vector<runtime::Loop> for_runtime(const Loops& loops) {
    std::vector<runtime::Loop> result(loops.size());
    for (std::size_t i = 0; i < loops.size(); ++i) {
        for (const Vec2 point : loops[i]) result[i].push_back({point.x, point.y});
    }
    return result;
}

runtime::Point3 for_runtime(Vec3 vector) { return {vector.x, vector.y, vector.z}; }

std::vector<runtime::WallLine> wall_lines(const BakedLevel& baked) {
    std::vector<runtime::WallLine> lines;
    const Solids& solids = baked.collision.solids;
    const Grid grid = baked.play_area ? baked.play_area->grid : solids.grid(baked.layout);
    for (std::size_t part = 0; part < solids.uses.size(); ++part) {
        if (!solids.uses[part].is_wall() || solids.uses[part].is_left_out) continue;
        const Item& item = baked.item_of(part);
        lines.push_back({item.name, json_object_of([&](JsonWriter& json) { json.raw_members(item.properties); })});
        Rings rings;
        solids.add_footprint(baked.layout, part, grid, rings);
        add_outline(rings, grid, lines.back());
    }
    return lines;
}

}  // namespace

void add_outline(const Rings& rings, Grid grid, runtime::WallLine& line) {
    for (std::size_t ring = 0; ring < rings.size(); ++ring) {
        std::vector<runtime::Point>& chain = line.outline.emplace_back();
        chain.reserve(rings[ring].size() + 1);
        for (const GridPoint point : rings[ring]) chain.push_back({grid.metres(point).x, grid.metres(point).y});
        chain.push_back(chain.front());
    }
}

runtime::Route world_route(const Route& route) {
    runtime::Route result{route.name, route.closed};
    const auto add = [&](std::size_t point, Vec3 tangent, Vec3 up, double distance) {
        result.points.push_back({for_runtime(route.points[point]), for_runtime(tangent), for_runtime(up), distance});
    };
    auto corner = route.corners.begin();
    const bool starts_at_corner = corner != route.corners.end() && corner->point == 0;
    if (starts_at_corner) ++corner;
    for (std::size_t point = 0; point < route.points.size(); ++point) {
        if (corner != route.corners.end() && corner->point == point) {
            add(point, corner->tangent, corner->up, route.distances[point]);
            ++corner;
        }
        add(point, route.tangents[point], route.ups[point], route.distances[point]);
    }
    if (route.closed || result.points.size() == 1) {
        add(0, starts_at_corner ? route.corners[0].tangent : route.tangents[0],
            starts_at_corner ? route.corners[0].up : route.ups[0], route.length);
    }
    return result;
}

runtime::WorldData world_data(const BakedLevel& baked, const Outline& outline) {
    runtime::WorldData data = world_data(outline);
    for (const Route& route : baked.plan.routes) data.routes.push_back(world_route(route));
    data.lines = wall_lines(baked);
    return data;
}

runtime::WorldData world_data(const Outline& outline) {
    return {for_runtime(outline.walls), for_runtime(outline.play_area)};
}

}  // namespace splinebake
