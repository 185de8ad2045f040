// The JSON that goes with a scene and its nodes: our own facts under "splinebake", beside the designer's properties.
#include "bake/extras.hpp"

#include "text/json_writer.hpp"

namespace splinebake {
namespace {

template <class Facts>
std::string node_extras(NodeKind kind, std::string_view name, const Properties& properties, Facts write_facts) {
    return json_object_of([&](JsonWriter& json) {
        json.key("splinebake").object([&] {
            json.member("kind", name_of(kind));
            json.member("name", name);
            write_facts(json);
            if (const auto clash = properties.find("splinebake"); clash != properties.end())
                json.member("property", RawJson{clash->second});
        });
        for (const auto& [key, value] : properties) {
            if (key != "splinebake") json.member(key, RawJson{value});
        }
    });
}

/// Those that all its lines agree on.
Properties merged_properties(const BakedLevel& baked, const Shape& shape) {
    Properties common = baked.level.lines[shape.line].settings.properties;
    // Equal numbers may be written differently.
    const PhysicsMaterial physics = physics_of(common);
    for (const std::uint32_t part : shape.merged_parts) {
        const Properties& own = baked.line_of(baked.parts[part]).settings.properties;
        std::erase_if(common, [&](const auto& property) {
            const bool is_physics = property.first == "friction" || property.first == "restitution";
            if (is_physics && physics_of(own) == physics) return false;
            return !own.contains(property.first) || own.at(property.first) != property.second;
        });
    }
    return common;
}

void write_surfaces(const BakedLevel& baked, const Shape& shape, JsonWriter& json) {
    json.key("surfaces").array_of(shape.surfaces, [&](const SurfaceRange& surface) {
        const Line& line = baked.line_of(baked.parts[surface.part]);
        json.object([&] {
            json.member("name", line.name);
            json.key("properties").object([&] { json.raw_members(line.settings.properties); });
            json.member("firstTriangle", surface.first_triangle);
            json.member("triangleCount", surface.triangle_count);
            json.member("order", surface.part);
            if (baked.parts[surface.part].is_left_out || shape.is_floor) json.member("inPlan", false);
        });
    });
}

void write_body(BodyType body, const Following& following, JsonWriter& json) {
    if (body != BodyType::fixed) json.member("bodyType", body_type_names[static_cast<std::size_t>(body)]);
    if (following.route == nullptr) return;
    json.member("followRoute", following.route->name);
    json.member("followSeconds", following.seconds);
}

/// What counts in the plan view of the colliders that are marked as not in it.
Rings partial_walls(const BakedLevel& baked, const PlayArea& play) {
    Rings rings = play.remnants;
    for (const Part& whole : baked.parts) {
        if (!whole.is_left_out) continue;
        for (const std::uint32_t index : baked.shape_of(whole).merged_parts) {
            const Part& part = baked.parts[index];
            if (!part.is_left_out) add_placed_solid(baked.shape_of(part), part, play.grid, rings);
        }
    }
    return rings;
}

void write_play_area(const BakedLevel& baked, const PlayArea& play, JsonWriter& json) {
    json.member("regions", play.regions);
    json.key("playArea").array_of(play.seeds, [&](Vec2 seed) {
        json.value(seed.x);
        json.value(seed.y);
    });
    const Rings walls = partial_walls(baked, play);
    if (walls.empty()) return;
    json.key("partialWalls").array([&] {
        for (std::size_t ring = 0; ring < walls.size(); ++ring)
            json.array_of(walls[ring], [&](GridPoint point) { json.value(play.grid.metres(point)); });
    });
}

}  // namespace

std::string level_extras(const BakedLevel& baked, Plane plane) {
    return json_object_of([&](JsonWriter& json) {
        json.key("splinebake").object([&] {
            json.member("version", 1);
            json.member("plane", plane == Plane::xy ? "xy" : "xz");
            json.member("grid", baked.collider_grid().step());
            const auto is_collider = [&](const Part& part) { return baked.is_collider(part); };
            if (std::none_of(baked.parts.begin(), baked.parts.end(), is_collider))
                json.member("colliders", baked.has_colliders ? "empty" : "none");
            if (baked.play_area && baked.is_sealed) write_play_area(baked, *baked.play_area, json);
        });
    });
}

std::string part_extras(const BakedLevel& baked, const Part& part, NodeKind kind) {
    const Shape& shape = baked.shape_of(part);
    const Line& line = baked.line_of(part);
    const auto write_facts = [&](JsonWriter& json) {
        json.member("role", name_of(shape.merged_parts.empty() || shape.is_floor ? line.role : Role::wall));
        if (kind == NodeKind::collider && (part.is_left_out || !baked.is_wall(part))) json.member("inPlan", false);
        write_body(part.body, {}, json);
        if (kind == NodeKind::collider && !shape.surfaces.empty()) write_surfaces(baked, shape, json);
        // United colliders come last, so beside them the order of the nodes no longer says which line is the later.
        if (kind == NodeKind::collider && shape.surfaces.empty() &&
            !baked.shape_of(baked.parts.back()).surfaces.empty())
            json.member("order", &part - baked.parts.data());
    };
    if (shape.merged_parts.empty()) return node_extras(kind, line.name, line.settings.properties, write_facts);
    return node_extras(kind, label_of(baked, part), merged_properties(baked, shape), write_facts);
}

std::string marker_extras(const Marker& marker, BodyType body, const Following& following) {
    return node_extras(NodeKind::marker, marker.name, marker.properties, [&](JsonWriter& json) {
        json.member("type", marker.type);
        json.member("radius", marker.radius);
        write_body(body, following, json);
    });
}

void write_route_shape(const Route& route, JsonWriter& json) {
    json.member("length", route.length);
    json.member("closed", route.closed);
    json.member("points", route.points);
    json.member("distances", route.distances);
    json.member("tangents", route.tangents);
    json.member("ups", route.ups);
    json.key("corners").array_of(route.corners, [&](const Route::Corner& corner) {
        json.object([&] {
            json.member("point", corner.point);
            json.member("tangent", corner.tangent);
            json.member("up", corner.up);
        });
    });
}

std::string route_extras(const BakedLevel& baked, const Route& route) {
    const Line& line = baked.level.lines[baked.level.placed[route.placed].line];
    return node_extras(NodeKind::route, route.name, line.settings.properties, [&](JsonWriter& json) {
        json.member("role", name_of(line.role));
        write_route_shape(route, json);
    });
}

std::string group_extras(std::string_view name, const Properties& properties, BodyType body,
                         const Following& following) {
    return node_extras(NodeKind::group, name, properties, [&](JsonWriter& json) { write_body(body, following, json); });
}

PhysicsMaterial physics_of(const BakedLevel& baked, const Part& part) {
    const Shape& shape = baked.shape_of(part);
    return physics_of(shape.merged_parts.empty() ? baked.line_of(part).settings.properties
                                                 : merged_properties(baked, shape));
}

std::string navmesh_extras(const Navmesh& navmesh) {
    return node_extras(NodeKind::navmesh, "navigation", {},
                       [&](JsonWriter& json) { json.member("radius", navmesh.radius); });
}

std::string plain_extras(NodeKind kind, std::string_view name, const Properties& properties) {
    return node_extras(kind, name, properties, [](JsonWriter&) {});
}

std::string_view label_of(const BakedLevel& baked, const Part& part) {
    return baked.shape_of(part).merged_parts.empty() ? std::string_view(baked.line_of(part).name) : "merged";
}

}  // namespace splinebake
