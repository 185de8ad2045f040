#include "output/tscn/scene_text.hpp"

#include <fmt/format.h>

#include "geometry/trig.hpp"
#include "output/figures.hpp"
#include "text/json_writer.hpp"

namespace splinebake::tscn {

std::string number(double value) {
    std::string text;
    append_decimal(value, micrometre_decimals, text);
    return text.find('.') == std::string::npos ? text + ".0" : text;
}

SceneText::SceneText(double pixels_per_unit) : scale_(pixels_per_unit), decimals_(0) {
    // Enough for a hundredth of a millimetre.
    for (double per_metre = scale_; per_metre < 1e5 && decimals_ < 9; per_metre *= 10) ++decimals_;
}

NodePath SceneText::start_node(std::string_view name, const NodePath& parent) {
    std::string stem(name.empty() ? "_" : name);
    for (char& c : stem) {
        if (std::string_view(".:@/\"%").find(c) != std::string_view::npos || (c >= 0 && c < ' ')) c = '_';
    }
    const std::string above = parent.empty() || parent == "." ? "" : parent + '/';
    std::string unique = stem;
    if (!parent.empty()) {
        for (std::size_t& uses = ++name_uses_[above + stem]; uses > 1; ++uses) {
            unique = fmt::format("{}_{}", stem, uses);
            if (name_uses_.try_emplace(above + unique, 1).second) break;
        }
    }
    // Godot's strings have the escapes of JSON's.
    nodes_.append("\n[node name=").append(json_string(unique));
    return parent.empty() ? "." : above + unique;
}

NodePath SceneText::node(std::string_view name, std::string_view type, const NodePath& parent, std::string_view group) {
    NodePath path = start_node(name, parent);
    nodes_.append(" type=\"").append(type).append("\"");
    if (!parent.empty()) nodes_.append(" parent=").append(json_string(parent));
    if (!group.empty()) nodes_.append(" groups=[\"").append(group).append("\"]");
    nodes_ += "]\n";
    return path;
}

NodePath SceneText::instance(std::string_view name, const std::string& path, const NodePath& parent) {
    NodePath own = start_node(name, parent);
    nodes_ += fmt::format(" parent={} instance={}]\n", json_string(parent), file("PackedScene", path));
    return own;
}

void SceneText::set(std::string_view key, std::string_view value) {
    nodes_.append(key).append(" = ").append(value) += '\n';
}

void SceneText::set_position(Vec2 metres) {
    if (metres != Vec2{}) set("position", vector(metres));
}

void SceneText::set_turn(Vec2 x_axis) {
    if (x_axis.y != 0 || x_axis.x < 0) set("rotation", number(-degrees_of(x_axis) * (pi / 180)));
}

void SceneText::set_metadata(std::string_view name, const Properties& properties) {
    set("metadata/name", json_string(name));
    set("metadata/properties", json_object_of([&](JsonWriter& json) { json.raw_members(properties); }));
}

std::string SceneText::resource(std::string_view type, const std::string& properties) {
    const auto [known, is_new] =
        resource_numbers_.try_emplace(std::string(type) + properties, resource_numbers_.size() + 1);
    if (is_new)
        resources_.append(fmt::format("\n[sub_resource type=\"{}\" id=\"{}\"]\n", type, known->second))
            .append(properties);
    return fmt::format("SubResource(\"{}\")", known->second);
}

std::string SceneText::file(std::string_view type, const std::string& path) {
    const auto [known, is_new] = file_numbers_.try_emplace(path, file_numbers_.size() + 1);
    if (is_new)
        files_ +=
            fmt::format("\n[ext_resource type=\"{}\" path={} id=\"{}\"]\n", type, json_string(path), known->second);
    return fmt::format("ExtResource(\"{}\")", known->second);
}

std::string SceneText::vector(Vec2 metres) const {
    std::string text = "Vector2(";
    append_point({pixels(metres.x), -pixels(metres.y)}, decimals_, text);
    return text += ')';
}

std::string SceneText::vectors(std::span<const Vec2> metres, Vec2 shift) const {
    std::string text = "PackedVector2Array(";
    text.reserve(20 * (metres.size() + 1));
    for (const Vec2 point : metres) {
        append_point({pixels(point.x + shift.x), -pixels(point.y + shift.y)}, decimals_, text);
        text += ',';
    }
    if (!metres.empty()) text.pop_back();
    return text += ')';
}

}  // namespace splinebake::tscn
