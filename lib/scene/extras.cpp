// The JSON that goes with a scene and its nodes: our own facts under "splinebake", beside the designer's properties.
#include "scene/extras.hpp"

#include "text/json_writer.hpp"

namespace splinebake {
namespace {

bool is_in_plan(const Solids::Use& use) { return use.is_wall() && !use.is_left_out; }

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

void write_surfaces(const BakedLevel& baked, const Union& united, JsonWriter& json) {
    json.key("surfaces").array_of(united.surfaces, [&](const SurfaceRange& surface) {
        const Item& item = baked.item_of(surface.part);
        json.object([&] {
            json.member("name", item.name);
            json.key("properties").object([&] { json.raw_members(item.properties); });
            json.member("firstTriangle", surface.first_triangle);
            json.member("triangleCount", surface.triangle_count);
            json.member("order", surface.part);
            if (!is_in_plan(baked.use_of(surface.part))) json.member("inPlan", false);
        });
    });
}

/// `own` is the body, if this node is the one at its pivot.
void write_body(const Plan& plan, int body, const Body* own, JsonWriter& json) {
    if (plan.body_type(body) != BodyType::fixed) json.member("bodyType", name_of(plan.body_type(body)));
    if (own != nullptr && own->is_pickup) json.member("role", name_of(Role::pickup));
    if (own != nullptr) {
        json.member("body", body);
        write_motion(plan, *own, own->hinge.value_or(no_body), json);
    }
    // Godot drops the scene's own extras.
    if (own != nullptr && own->type == BodyType::dynamic && plan.plane == Plane::xz)
        json.member("plane", name_of(plan.plane));
}

/// What counts in the plan view of the colliders that are marked as not in it.
Rings partial_walls(const BakedLevel& baked, const PlayArea& play) {
    Rings rings = play.remnants;
    const auto is_left_out = [&](std::uint32_t part) { return baked.use_of(part).is_left_out; };
    for (const Union& united : baked.collision.unions) {
        if (std::ranges::none_of(united.parts, is_left_out)) continue;
        for (const std::uint32_t part : united.parts) {
            if (!is_left_out(part)) baked.collision.solids.add_footprint(baked.layout, part, play.grid, rings);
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

Properties properties_of(const BakedLevel& baked, const Union& united) {
    Properties common = baked.item_of(united.parts[0]).properties;
    // Equal numbers may be written differently.
    const PhysicsMaterial physics = physics_of(common);
    for (const std::uint32_t part : united.parts) {
        const Properties& own = baked.item_of(part).properties;
        std::erase_if(common, [&](const auto& property) {
            const bool is_physics = property.first == "friction" || property.first == "restitution";
            if (is_physics && physics_of(own) == physics) return false;
            return !own.contains(property.first) || own.at(property.first) != property.second;
        });
    }
    return common;
}

std::string_view name_of(const BakedLevel& baked, const Union& united) {
    return baked.collision.are_joined ? std::string_view(baked.item_of(united.parts[0]).name) : "merged";
}

void write_motion(const Plan& plan, const Body& body, int hinge_number, JsonWriter& json) {
    if (body.hinge) json.member("hingeTo", body.hinge == no_body ? hinge_to_level : plan.bodies[*body.hinge].name);
    if (hinge_number != no_body) json.member("hingeBody", hinge_number);
    if (!body.route) return;
    json.member("followRoute", plan.routes[*body.route].name);
    json.member("followSeconds", body.seconds);
    json.member("followStart", body.start);
    if (body.pause > 0) json.member("followPause", body.pause);
}

std::string level_extras(const BakedLevel& baked) {
    const Solids& solids = baked.collision.solids;
    return json_object_of([&](JsonWriter& json) {
        json.key("splinebake").object([&] {
            json.member("version", baked.plan.format_version());
            json.member("plane", name_of(baked.plan.plane));
            json.member("grid", (baked.has_colliders ? solids.grid(baked.layout) : Grid::reaching(0)).step());
            if (!baked.has_colliders || std::ranges::none_of(solids.uses, &Solids::Use::is_collider))
                json.member("colliders", baked.has_colliders ? "empty" : "none");
            if (baked.play_area && baked.is_sealed) write_play_area(baked, *baked.play_area, json);
        });
    });
}

std::string part_extras(const BakedLevel& baked, std::size_t part, NodeKind kind) {
    const Item& item = baked.item_of(part);
    const std::vector<Union>& unions = baked.collision.unions;
    return node_extras(kind, item.name, item.properties, [&](JsonWriter& json) {
        json.member("role", name_of(item.role));
        if (kind == NodeKind::collider && !is_in_plan(baked.use_of(part))) json.member("inPlan", false);
        write_body(baked.plan, baked.layout.parts[part].body, nullptr, json);
        if (const double parallax = baked.plan.parallax_of(baked.plan.placed[baked.layout.parts[part].placed]);
            parallax != 1)
            json.member("layerParallax", parallax);
        if (const double cost = baked.plan.path_cost_of(baked.plan.placed[baked.layout.parts[part].placed]); cost > 1)
            json.member("pathCost", cost);
        // Beside united colliders, the order of the nodes no longer says which line is the later.
        if (kind == NodeKind::collider && !unions.empty() && !unions.back().surfaces.empty())
            json.member("order", part);
    });
}

std::string union_extras(const BakedLevel& baked, const Union& united, NodeKind kind) {
    const Role role = baked.item_of(united.parts[0]).role;
    return node_extras(kind, name_of(baked, united), properties_of(baked, united), [&](JsonWriter& json) {
        json.member("role", name_of(baked.collision.are_joined || role == Role::floor ? role : Role::wall));
        if (kind != NodeKind::collider) return;
        if (!std::ranges::all_of(united.parts, [&](std::uint32_t part) { return is_in_plan(baked.use_of(part)); }))
            json.member("inPlan", false);
        if (!united.surfaces.empty()) write_surfaces(baked, united, json);
    });
}

std::string marker_extras(const Plan& plan, const Marker& marker) {
    return node_extras(NodeKind::marker, marker.name, marker.properties, [&](JsonWriter& json) {
        json.member("type", marker.type);
        json.member("radius", marker.radius);
        write_body(plan, marker.body, plan.own_body(marker.body, marker.group), json);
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

std::string route_extras(const Plan& plan, const Route& route) {
    return node_extras(NodeKind::route, route.name, plan.items[route.item].properties, [&](JsonWriter& json) {
        json.member("role", name_of(Role::route));
        write_route_shape(route, json);
    });
}

std::string group_extras(const Plan& plan, const Group& group, double mass) {
    return node_extras(NodeKind::group, group.name, group.properties, [&](JsonWriter& json) {
        write_body(plan, group.body, plan.own_body(group.body, group.parent), json);
        if (mass > 0) json.member("mass", mass);
        if (group.parallax) json.member("layerParallax", *group.parallax);
    });
}

std::string pivot_extras(const Plan& plan, const Item& item, int body, double mass) {
    return node_extras(NodeKind::group, item.name, item.properties, [&](JsonWriter& json) {
        write_body(plan, body, &plan.bodies[body], json);
        if (mass > 0) json.member("mass", mass);
    });
}

std::string navmesh_extras(const Navmesh& navmesh) {
    return node_extras(NodeKind::navmesh, "navigation", {},
                       [&](JsonWriter& json) { json.member("radius", navmesh.radius); });
}

std::string plain_extras(NodeKind kind, std::string_view name) {
    return node_extras(kind, name, {}, [](JsonWriter&) {});
}

}  // namespace splinebake
