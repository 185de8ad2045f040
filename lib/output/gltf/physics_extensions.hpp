#pragma once

#include <map>
#include "scene/scene.hpp"
#include "text/json_writer.hpp"

namespace splinebake {

/// Writes the physics extension that an engine's importer reads: first for each node, then for the document.
class PhysicsExtensions {
public:
    PhysicsExtensions(PhysicsExtension kind, Plane plane) : kind_(kind), plane_(plane) {}

    /// Adds a member to the node's object, if it needs one.
    void write_node(const scene::Node& node, std::span<const int> children, JsonWriter& json);
    /// Adds a member to the document's object, if it needs one.
    void write_root(JsonWriter& json);
    std::vector<std::string> names_used() const;

private:
    const char* body_extension() const;
    void write_shape(const scene::Node& node, JsonWriter& json);
    void write_bulk(const Bulk& bulk, JsonWriter& json) const;
    void write_hinge(JsonWriter& json) const;
    int material_index(const PhysicsMaterial& physics);

    PhysicsExtension kind_;
    Plane plane_;
    bool is_used_ = false, has_hinges_ = false;
    JsonWriter shapes_, materials_;
    std::map<int, int> shape_of_mesh_;
    std::map<PhysicsMaterial, int> material_indices_;
};

}  // namespace splinebake
