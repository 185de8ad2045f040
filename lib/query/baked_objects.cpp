#include "query/baked_objects.hpp"

#include "output/world_data.hpp"
#include "query/stored_route.hpp"
#include "text/json_writer.hpp"

namespace splinebake {
namespace {

using Extras = formats::json::Value;

std::optional<Extras> find_member(Extras object, std::string_view name) {
    std::optional<Extras> found;
    object.for_each_member([&](std::string_view key, Extras value) {
        if (key == name) found = value;
    });
    return found;
}

Extras need_member(Extras object, std::string_view name) {
    const std::optional<Extras> found = find_member(object, name);
    if (!found) object.fail("format", {"lacks its " + std::string(name), "bake the level again"});
    return *found;
}

/// A node's extras are its line's properties, with our own facts in the place of one.
std::string properties_in(Extras extras) {
    return json_object_of([&](JsonWriter& json) {
        extras.for_each_member([&](std::string_view key, Extras value) {
            const std::optional<Extras> own = key == "splinebake" ? find_member(value, "property") : value;
            if (own) json.member(key, RawJson{own->compact()});
        });
    });
}

Vec2 in_plan(const TriangleMesh& mesh, std::uint32_t vertex) {
    return {mesh.positions[vertex][0], mesh.positions[vertex][1]};
}

bool is_upright(const TriangleMesh& mesh, const Triangle& triangle) {
    const Vec2 first = in_plan(mesh, triangle[0]);
    return cross(in_plan(mesh, triangle[1]) - first, in_plan(mesh, triangle[2]) - first) == 0;
}

bool is_extruded(const TriangleMesh& mesh) {
    return std::ranges::all_of(mesh.triangles, [&](const Triangle& triangle) {
        const auto z = [&](std::size_t corner) { return mesh.positions[triangle[corner]][2]; };
        return (z(0) == z(1) && z(0) == z(2)) || is_upright(mesh, triangle);
    });
}

/// The front faces of an extruded union are shared out only roughly, but its sides say exactly whose each edge is.
void add_sides(const TriangleMesh& mesh, std::span<const Triangle> triangles, const Transform& to_level,
               runtime::WallLine& line) {
    std::optional<std::pair<Vec2, Vec2>> last;
    for (const Triangle& triangle : triangles) {
        const Vec2 from = in_plan(mesh, triangle[0]);
        const Vec2 to = in_plan(mesh, triangle[in_plan(mesh, triangle[2]) == from ? 1 : 2]);
        if (!is_upright(mesh, triangle) || last == std::pair{from, to}) continue;
        const auto add = [&](Vec2 point) {
            line.outline.back().push_back({to_level.point(point).x, to_level.point(point).y});
        };
        if (!last || last->second != from) {
            line.outline.emplace_back();
            add(from);
        }
        add(to);
        last = {from, to};
    }
}

void add_silhouette(const TriangleMesh& mesh, std::span<const Triangle> triangles, const Transform& to_level, Grid grid,
                    runtime::WallLine& line) {
    const Sheet silhouette = silhouette_of(part_of(mesh, triangles));
    Rings rings;
    add_moved(silhouette.outline, silhouette.grid, to_level, grid, rings);
    add_outline(rings, grid, line);
}

}  // namespace

void BakedObjects::add_route(const std::string& extras) {
    formats::Budget budget;
    const formats::json::Document document(extras, &file_, budget);
    routes_.push_back(read_stored_route(need_member(document.root(), "splinebake")));
}

void BakedObjects::add_collider(int node, const std::string& extras, const TriangleMesh& mesh,
                                const Transform& to_level, const Rings& footprint, Grid grid) {
    formats::Budget budget;
    const formats::json::Document document(extras, &file_, budget);
    const Extras facts = need_member(document.root(), "splinebake");
    const auto add_line = [&](Extras entry, std::string properties) -> runtime::WallLine& {
        const std::optional<Extras> order = find_member(entry, "order");
        runtime::WallLine line{need_member(entry, "name").string(), std::move(properties)};
        return lines_.emplace(order ? order->number() : node, std::move(line))->second;
    };
    const std::optional<Extras> surfaces = find_member(facts, "surfaces");
    if (!surfaces) {
        if (find_member(facts, "inPlan")) return;
        has_merged_wall_ = has_merged_wall_ || need_member(facts, "name").string() == "merged";
        add_outline(footprint, grid, add_line(facts, properties_in(document.root())));
        return;
    }
    const bool has_sides = is_extruded(mesh);
    double used = 0;
    surfaces->for_each_item([&](Extras surface) {
        const double first = need_member(surface, "firstTriangle").number();
        const double count = need_member(surface, "triangleCount").number();
        if (first < used || count < 0 || first + count > static_cast<double>(mesh.triangles.size()))
            surface.fail("format", {"names triangles that are not its own", "bake the level again"});
        used = first + count;
        if (find_member(surface, "inPlan") || count < 1) return;
        runtime::WallLine& line = add_line(surface, need_member(surface, "properties").compact());
        const auto triangles =
            std::span(mesh.triangles).subspan(static_cast<std::size_t>(first), static_cast<std::size_t>(count));
        has_sides ? add_sides(mesh, triangles, to_level, line) : add_silhouette(mesh, triangles, to_level, grid, line);
    });
}

void BakedObjects::move_into(runtime::WorldData& data) {
    data.routes = std::move(routes_);
    if (has_merged_wall_ && !has_line_named_merged_) return;
    for (auto& [order, line] : lines_) data.lines.push_back(std::move(line));
}

}  // namespace splinebake
