#include <numeric>

#include "formats/json/source.hpp"
#include "geometry/trig.hpp"

namespace splinebake::formats::json {
namespace {

void name_item(const std::optional<Value>& name, const std::optional<Value>& group, Item& item) {
    if (name) item.name = read_name(*name);
    if (group) item.group = read_name(*group);
}

Transform read_matrix(Value value) {
    if (value.size() != 6) value.fail_type("the six numbers of an SVG matrix");
    std::vector<double> numbers;
    value.for_each_item([&](Value item) { numbers.push_back(item.number()); });
    return {{numbers[0], numbers[1]}, {numbers[2], numbers[3]}, {numbers[4], numbers[5]}};
}

std::vector<double> read_dashes(Value value) {
    std::vector<double> dashes;
    const auto add = [&](Value item) { dashes.push_back(read_size(item)); };
    value.for_each_item(add);
    if (dashes.size() % 2 == 1) value.for_each_item(add);
    const double period = std::accumulate(dashes.begin(), dashes.end(), 0.0);
    return period > 0 && std::isfinite(period) ? dashes : std::vector<double>{};
}

/// Degrees. Unity writes a rotation as Euler angles, or as a quaternion.
double read_rotation(Value value, Import& reading) {
    if (value.type() != Type::object) return std::fmod(value.number(), 360);
    constexpr std::array<std::string_view, 4> keys{"x", "y", "z", "w"};
    const auto [x, y, z, w] = read_fields(value, keys, reading);
    const double turn = required(z, value, "z").number();
    for (const std::optional<Value>& tilt : {x, y}) {
        if (tilt && std::abs(tilt->number()) > 1e-4)
            tilt->fail("setting", {"tilts it out of the level's plane", "turn it about z alone"});
    }
    return w ? angle_of({w->number(), turn}) * 360 / pi : std::fmod(turn, 360);
}

MarkerItem read_marker(Value value, Import& reading) {
    MarkerItem item(value);
    constexpr std::array<std::string_view, 6> keys{"name", "group", "type", "position", "radius", "rotation"};
    const auto [name, group, type, position, radius, rotation] = read_fields(value, keys, reading, &item.settings);
    name_item(name, group, item);
    item.position = read_vector(required(position, value, "position"), reading);
    if (radius) item.radius = read_size(*radius);
    if (rotation) item.rotation = read_rotation(*rotation, reading);
    const std::string word(trimmed(type ? type->string() : ""));
    if (equals_any_case(word, "spawn")) {
        item.settings.role = Role::spawn;
    } else if (!word.empty()) {
        item.settings.marker_type = word;
    }
    if (!item.settings.role && (type || item.settings.marker_type)) item.settings.role = Role::marker;
    return item;
}

Vec2 read_scale(Value value, Import& reading) {
    const Vec2 scale = value.type() == Type::number ? Vec2{1, 1} * value.number() : read_vector(value, reading).plane;
    if (scale.x * scale.y == 0)
        value.fail("setting", {"is zero, which leaves nothing of the prefab", "give it a size"});
    return scale;
}

InstanceItem read_instance(Value value, Import& reading) {
    InstanceItem item(value);
    constexpr std::array<std::string_view, 6> keys{"name", "group", "prefab", "position", "rotation", "scale"};
    const auto [name, group, prefab, position, rotation, scale] = read_fields(value, keys, reading, &item.settings);
    name_item(name, group, item);
    item.prefab_name = read_name(required(prefab, value, "prefab"));
    const Vec3 offset = position ? read_vector(*position, reading) : Vec3{};
    const Vec2 factors = scale ? read_scale(*scale, reading) : Vec2{1, 1};
    item.placement = Transform::translation(offset.plane) *
                     Transform::rotation(rotation ? read_rotation(*rotation, reading) : 0) *
                     Transform::scaling(factors.x, factors.y);
    item.z = offset.z;
    return item;
}

Item read_group(std::string_view key, Value value, Import& reading) {
    Item item(value);
    item.name = key;
    constexpr std::array<std::string_view, 2> keys{"name", "group"};
    const auto [name, group] = read_fields(value, keys, reading, &item.settings);
    name_item(name, group, item);
    return item;
}

template <class Stored>
void read_list(const std::optional<Value>& list, Stored (*read_one)(Value, Import&), Import& reading,
               std::vector<Stored>& into) {
    if (!list) return;
    reading.budget.move_to(list->place());
    reading.budget.spend_memory(list->size() * sizeof(Stored));
    into.reserve(list->size());
    list->for_each_item([&](Value item) { into.push_back(read_one(item, reading)); });
}

}  // namespace

LineItem read_line(Value value, const Clips* clips, Import& reading) {
    LineItem item(value);
    reading.budget.move_to(item.place);
    reading.budget.spend_steps(100);
    constexpr std::array<std::string_view, 15> keys{"name",   "group",      "points",    "closed",    "subpaths",
                                                    "fill",   "fillColor",  "fillRule",  "fillOnTop", "strokeWidth",
                                                    "dashes", "dashOffset", "transform", "visible",   "clip"};
    const auto [name, group, points, closed, subpaths, fill, fill_color, fill_rule, fill_on_top, stroke_width, dashes,
                dash_offset, transform, visible, clip] = read_fields(value, keys, reading, &item.settings);
    name_item(name, group, item);
    Line& line = item.line;
    // A line that rides on another has no points. Whether it does may be up to its group or a rule.
    item.lacks_points = !points && !subpaths;
    const bool rides = item.settings.along_line && !subpaths && points && points->size() == 0;
    if (!item.lacks_points && !rides) line.path = read_path(value, points, closed, subpaths, reading);
    if (fill && fill->boolean()) line.fill = Fill{{}, read_fill_rule(fill_rule)};
    if (fill_color) item.fill_color = read_color(*fill_color, reading);
    line.fill_on_top = fill_on_top && fill_on_top->boolean();
    line.stroke.width = stroke_width ? read_size(*stroke_width) : default_width;
    line.stroke.join = Join::round;
    if (dashes) line.stroke.dashes = read_dashes(*dashes);
    if (dash_offset) line.stroke.dash_offset = dash_offset->number();
    if (transform) line.transform = read_matrix(*transform);
    line.visible = !visible || visible->boolean();
    if (clip && clips == nullptr)
        clip->fail("setting", {"cannot cut a line of a prefab", "move the line into the level's \"lines\""});
    if (clips != nullptr) line.clip = find_clip(clip, *clips);
    return item;
}

void read_body(const std::optional<Value>& defaults, const std::optional<Value>& markers,
               const std::optional<Value>& instances, const std::optional<Value>& groups, Import& reading, Body& body) {
    if (defaults) read_fields(*defaults, std::array<std::string_view, 0>{}, reading, &body.defaults);
    read_list(markers, read_marker, reading, body.markers);
    read_list(instances, read_instance, reading, body.instances);
    if (!groups) return;
    groups->for_each_member([&](std::string_view key, Value value) {
        reading.budget.spend_memory(2 * sizeof(Item));
        body.groups.insert_or_assign(std::string(key), read_group(key, value, reading));
    });
}

}  // namespace splinebake::formats::json
