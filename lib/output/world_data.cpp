#include "output/world_data.hpp"

#include "enclosure/doors.hpp"
#include "flat/things.hpp"
#include "output/figures.hpp"
#include "text/json_writer.hpp"

namespace splinebake {
namespace {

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

WorldThings world_things(const BakedLevel& baked) {
    if (baked.plan.format_version() == 1 && !baked.plan.has(Role::trigger)) return {};
    const flat::Things things = flat::things_of(baked, {}, false);
    const auto add = [&](const auto& thing, const flat::PlacedShape& placed, double cost,
                         std::vector<WorldThing>& list) {
        if (placed.shape == flat::none) return;
        list.push_back({thing.name, json_object_of([&](JsonWriter& json) { json.raw_members(thing.properties); }),
                        things.shapes[placed.shape].loops, cost});
        for (std::vector<Vec2>& loop : list.back().loops) {
            for (Vec2& point : loop) point = point + placed.origin;
        }
    };
    WorldThings result;
    for (const flat::Body& body : things.bodies) {
        if (body.motion->type == BodyType::door && body.carrier == flat::none) add(body, body.solid, 1, result.doors);
    }
    for (const flat::Trigger& trigger : things.triggers) {
        if (trigger.item->role == Role::trigger && trigger.body == flat::none)
            add(trigger, trigger.sensor, trigger.path_cost, result.zones);
    }
    return result;
}

/// So that the world is the same as from an outline file.
void round_to_micrometres(Loops& loops) {
    for (std::vector<Vec2>& loop : loops) {
        for (Vec2& point : loop) point = to_micrometres(point);
    }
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
    runtime::WorldData data;
    try {
        data = world_data(outline, world_things(baked));
    } catch (const TooComplex& error) {
        throw InputError({baked.plan.file}, "limit", "in the doors, " + error.message());
    }
    for (const Route& route : baked.plan.routes) data.routes.push_back(world_route(route));
    data.lines = wall_lines(baked);
    return data;
}

runtime::WorldData world_data(Outline outline, WorldThings things) {
    std::vector<Loops> doors;
    for (WorldThing& door : things.doors) round_to_micrometres(doors.emplace_back(std::move(door.loops)));
    fit_doors(outline, doors);
    runtime::WorldData data{for_runtime(outline.walls), for_runtime(outline.play_area)};
    for (std::size_t index = 0; index < doors.size(); ++index) {
        const WorldThing& door = things.doors[index];
        if (!doors[index].empty()) data.doors.push_back({door.name, door.properties, for_runtime(doors[index])});
    }
    for (WorldThing& zone : things.zones) {
        round_to_micrometres(zone.loops);
        if (!zone.loops.empty())
            data.zones.push_back({zone.name, zone.properties, for_runtime(zone.loops), zone.path_cost});
    }
    return data;
}

}  // namespace splinebake
