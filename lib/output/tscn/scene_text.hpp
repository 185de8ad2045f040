#pragma once

#include <span>
#include <unordered_map>

#include "level/terms.hpp"

namespace splinebake::tscn {

/// A node's path from the root, which is ".".
using NodePath = std::string;

/// Godot 4's text format for a scene. It takes a level's metres, with y up, and writes pixels, with y down.
class SceneText {
public:
    explicit SceneText(double pixels_per_unit);

    /// Starts a node, with a name that no sibling has. An empty parent makes the root.
    NodePath node(std::string_view name, std::string_view type, const NodePath& parent, std::string_view group = {});
    /// The same for a copy of another scene, whose path starts from this one's folder.
    NodePath instance(std::string_view name, const std::string& path, const NodePath& parent);
    /// Sets a property of the latest node, to a value in Godot's own syntax.
    void set(std::string_view key, std::string_view value);
    void set_position(Vec2 metres);
    void set_turn(Vec2 x_axis);
    /// What the designer called a thing, and said of it.
    void set_metadata(std::string_view name, const Properties& properties);

    /// A value that refers to a resource. Those with the same `properties`, which are lines of text, are one.
    std::string resource(std::string_view type, const std::string& properties);
    std::string file(std::string_view type, const std::string& path);

    double pixels(double metres) const { return metres * scale_; }
    std::string vector(Vec2 metres) const;
    std::string vectors(std::span<const Vec2> metres, Vec2 shift = {}) const;

    /// In parts, to spare a copy.
    std::array<std::string_view, 3> text() const { return {files_, resources_, nodes_}; }

private:
    NodePath start_node(std::string_view name, const NodePath& parent);

    double scale_;
    int decimals_;
    std::string files_ = "[gd_scene format=3]\n", resources_, nodes_;
    std::unordered_map<std::string, std::size_t> file_numbers_, resource_numbers_, name_uses_;
};

/// Godot reads no exponent in some places, and wants a point to tell a float from an integer.
std::string number(double value);

}  // namespace splinebake::tscn
