#include "query/baked_objects.hpp"

#include "polygon/region.hpp"
#include "query/json_members.hpp"
#include "query/stored_route.hpp"
#include "text/json_writer.hpp"

namespace splinebake {
namespace {

using Extras = formats::json::Value;

/// A node's extras are its line's properties, with our own facts in the place of one.
template <class Visit>
void for_each_property(Extras extras, Visit visit) {
    extras.for_each_member([&](std::string_view key, Extras value) {
        const std::optional<Extras> own = key == "splinebake" ? find_member(value, "property") : value;
        if (own) visit(key, own->compact());
    });
}

std::string properties_in(Extras extras) {
    return json_object_of([&](JsonWriter& json) {
        for_each_property(extras,
                          [&](std::string_view key, const std::string& value) { json.member(key, RawJson{value}); });
    });
}

/// With no shape yet. The node's properties are added to those that it inherits.
WorldThing thing_of(Extras extras, Properties& inherited) {
    for_each_property(extras,
                      [&](std::string_view key, std::string value) { inherited[std::string(key)] = std::move(value); });
    const Extras facts = need_member(extras, "splinebake");
    return {need_member(facts, "name").string(),
            json_object_of([&](JsonWriter& json) { json.raw_members(inherited); }),
            {},
            path_cost_in(facts)};
}

Loops united(std::span<const std::pair<Sheet, Transform>> pieces) {
    Box box;
    for (const auto& [sheet, to_level] : pieces) box.add(to_level.box(sheet.box));
    if (box.empty()) return {};
    const Vec2 origin = pieces[0].second.origin;
    PlayArea area{Grid::reaching(Box{box.low - origin, box.high - origin}.reach() + 1)};
    for (const auto& [sheet, to_level] : pieces)
        add_moved(sheet.outline, sheet.grid, Transform::translation(-origin) * to_level, area.grid, area.walls);
    area.walls = polygon_boolean(area.walls, Inside::positive, area.grid);
    area.bounds_play.resize(area.walls.size());
    Loops loops = make_outline(area).walls;
    for (std::vector<Vec2>& loop : loops) {
        for (Vec2& point : loop) point = point + origin;
    }
    return loops;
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

BakedObjects::Holders BakedObjects::add_group(const std::string& extras, Holders holders) {
    formats::Budget budget;
    const formats::json::Document document(extras, &file_, budget);
    const Extras facts = need_member(document.root(), "splinebake");
    WorldThing thing = thing_of(document.root(), holders.properties);
    const std::optional<Extras> type = find_member(facts, "bodyType");
    if (!type || !find_member(facts, "body")) return holders;
    const bool is_door = type->string() == name_of(BodyType::door) && !holders.is_in_body;
    holders.door = is_door ? static_cast<int>(doors_.size()) : -1;
    holders.is_in_body = true;
    if (is_door) doors_.push_back({std::move(thing)});
    return holders;
}

void BakedObjects::add_door_part(const Holders& holders, Sheet silhouette, const Transform& to_level) {
    doors_[holders.door].pieces.emplace_back(std::move(silhouette), to_level);
}

void BakedObjects::add_zone_part(int node, bool is_further_piece, const std::string& extras, Holders holders,
                                 Sheet silhouette, const Transform& to_level) {
    formats::Budget budget;
    const formats::json::Document document(extras, &file_, budget);
    if (!is_further_piece || zones_.upper_bound(node) == zones_.begin())
        zones_[node].facts = thing_of(document.root(), holders.properties);
    std::prev(zones_.upper_bound(node))->second.pieces.emplace_back(std::move(silhouette), to_level);
}

WorldThings BakedObjects::things() const {
    WorldThings things;
    for (const Thing& door : doors_) things.doors.emplace_back(door.facts).loops = united(door.pieces);
    for (const auto& [node, zone] : zones_) things.zones.emplace_back(zone.facts).loops = united(zone.pieces);
    return things;
}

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
