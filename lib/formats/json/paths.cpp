#include "formats/json/paths.hpp"

#include <fmt/format.h>

#include "formats/import/measure.hpp"

namespace splinebake::formats::json {
namespace {

void read_point(Value value, Import& reading, Knot& knot, KnotProfile& profile) {
    if (value.type() != Type::object) {
        const Vec3 position = read_vector(value, reading);
        knot.position = position.plane;
        profile.z = position.z;
        return;
    }
    constexpr std::array<std::string_view, 9> keys{"position", "tangent1", "tangent2", "curved", "width",
                                                   "x",        "y",        "z",        "tilt"};
    const auto [position, arriving, leaving, curved, width, x, y, z, tilt] = read_fields(value, keys, reading);
    const Vec3 place = x && !position ? Vec3{{x->number(), required(y, value, "y").number()}, z ? z->number() : 0}
                                      : read_vector(required(position, value, "position"), reading);
    const bool has_tangents = !curved || curved->boolean();
    const Vec3 before = has_tangents && arriving ? read_vector(*arriving, reading) : Vec3{};
    const Vec3 after = has_tangents && leaving ? read_vector(*leaving, reading) : Vec3{};
    knot = {place.plane, before.plane, after.plane};
    profile = {width ? read_size(*width) : 1, place.z, before.z, after.z, tilt ? tilt->number() : 0};
    if (tilt && std::abs(profile.tilt) > max_tilt)
        tilt->fail("limit", {fmt::format("passes the limit of {} degrees", max_tilt), "use fewer turns"});
}

void add_subpath(Value points, const std::optional<Value>& closed, Import& reading, Path& path) {
    const std::size_t count = points.size();
    Subpath subpath{{}, {}, closed && closed->boolean()};
    reading.budget.spend_memory(2 * sizeof(Subpath) + count * sizeof(Knot));
    if (count > max_points) reading.budget.count_points(count);
    subpath.knots.reserve(count);
    points.for_each_item([&](Value point) {
        KnotProfile profile;
        read_point(point, reading, subpath.knots.emplace_back(), profile);
        if (profile == KnotProfile{}) return;
        if (subpath.profile.empty()) reading.budget.spend_memory(count * sizeof(KnotProfile));
        subpath.profile.resize(count);
        subpath.profile[subpath.knots.size() - 1] = profile;
    });
    if (subpath.span_count() > 0) return path.push_back(std::move(subpath));
    reading.warnings.add("empty-line", "empty line", points.place(), [&] {
        return Message{points.path() + " has fewer than two points and is left out", "add some or remove it"};
    });
}

Clip::Shape read_clip_shape(Value value, const Clips& clips, Import& reading) {
    constexpr std::array<std::string_view, 6> keys{"points", "closed", "subpaths", "fillRule", "clip", "subtract"};
    const auto [points, closed, subpaths, rule, clip, subtract] = read_fields(value, keys, reading);
    reading.budget.move_to(value.place());
    reading.budget.spend_memory(2 * sizeof(Clip::Shape));
    Clip::Shape shape{read_path(value, points, closed, subpaths, reading), read_fill_rule(rule), find_clip(clip, clips),
                      subtract && subtract->boolean()};
    reading.budget.count_points(knot_count(shape.path));
    reading.builder.check_reach(shape.path, {});
    return shape;
}

}  // namespace

Path read_path(Value owner, const std::optional<Value>& points, const std::optional<Value>& closed,
               const std::optional<Value>& subpaths, Import& reading) {
    Path path;
    if (points || !subpaths) add_subpath(required(points, owner, "points"), closed, reading, path);
    if (!subpaths) return path;
    subpaths->for_each_item([&](Value subpath) {
        constexpr std::array<std::string_view, 2> keys{"points", "closed"};
        const auto [own_points, own_closed] = read_fields(subpath, keys, reading);
        add_subpath(required(own_points, subpath, "points"), own_closed, reading, path);
    });
    return path;
}

FillRule read_fill_rule(const std::optional<Value>& value) {
    if (!value) return FillRule::nonzero;
    const auto rule = find_keyword<FillRule>(value->string(), fill_rule_names);
    if (!rule) value->fail_type("\"nonzero\" or \"evenodd\"");
    return *rule;
}

Clips read_clips(Value object, Import& reading) {
    // How deep each clip leads, and how many points it reaches, counting a shared clip each time it is named.
    struct Extent {
        int depth = 0;
        std::size_t points = 0;
    };
    std::map<const Clip*, Extent> extents;
    Clips clips;
    object.for_each_member([&](std::string_view name, Value value) {
        constexpr std::array<std::string_view, 2> keys{"shapes", "clip"};
        const auto [shapes, outer] = read_fields(value, keys, reading);
        const auto clip = std::make_shared<Clip>(Clip{{}, find_clip(outer, clips)});
        Extent extent = extents[clip->outer.get()];
        required(shapes, value, "shapes").for_each_item([&](Value item) {
            Clip::Shape shape = read_clip_shape(item, clips, reading);
            const Extent inner = extents[shape.clip.get()];
            reading.budget.count_points(inner.points);
            extent = {std::max(extent.depth, inner.depth), extent.points + inner.points + knot_count(shape.path)};
            if (!shape.path.empty()) clip->shapes.push_back(std::move(shape));
        });
        reading.budget.check_nesting(++extent.depth, "clips");
        reading.budget.count_objects(1);
        extents[clip.get()] = extent;
        clips[std::string(name)] = clip;
    });
    return clips;
}

std::shared_ptr<const Clip> find_clip(const std::optional<Value>& name, const Clips& clips) {
    if (!name) return nullptr;
    const auto found = clips.find(name->string());
    if (found == clips.end()) {
        name->fail("reference", {fmt::format("is {}, which is not among the \"clips\" so far", excerpt(name->string())),
                                 "define it first"});
    }
    return found->second;
}

}  // namespace splinebake::formats::json
