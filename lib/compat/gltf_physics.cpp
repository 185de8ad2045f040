#include "output/gltf/physics.hpp"

#include <tiny_gltf.h>

namespace splinebake {
namespace {

using tinygltf::Value;
using Object = Value::Object;

constexpr const char* omi_body = "OMI_physics_body";
constexpr const char* omi_shape = "OMI_physics_shape";
constexpr const char* khr_bodies = "KHR_physics_rigid_bodies";
/// The default of both extensions.
constexpr double usual_friction = 0.6;

Value object(const std::string& key, Value value) { return Value(Object{{key, std::move(value)}}); }

class PhysicsWriter {
public:
    PhysicsWriter(const Scene& scene, bool is_omi, tinygltf::Model& model)
        : scene_(scene), is_omi_(is_omi), extension_(is_omi ? omi_body : khr_bodies), model_(model) {}

    void run() {
        bool is_used = false;
        for (std::size_t index = 0; index < scene_.nodes.size(); ++index) {
            const Node& node = scene_.nodes[index];
            tinygltf::Node& target = model_.nodes[index];
            if (node.kind == NodeKind::collider || node.kind == NodeKind::trigger) {
                target.extensions[extension_] = object(std::string(name_of(node.kind)), Value(body_of(node)));
                is_used = true;
            } else if (node.pieces_of == NodeKind::trigger) {
                target.extensions[extension_] = object(
                    "trigger", object("nodes", Value(Value::Array(target.children.begin(), target.children.end()))));
            } else if (node.pieces_of == NodeKind::collider && is_omi_) {
                // In KHR, a collider with no motion above it is static already.
                target.extensions[extension_] = object("motion", object("type", Value(std::string("static"))));
            }
        }
        if (is_used) model_.extensionsUsed.emplace_back(extension_);
        if (!materials_.empty()) model_.extensions[extension_] = object("physicsMaterials", Value(materials_));
        if (shapes_.empty()) return;
        model_.extensionsUsed.emplace_back(omi_shape);
        model_.extensions[omi_shape] = object("shapes", Value(shapes_));
    }

private:
    Object body_of(const Node& node) {
        Object body;
        if (is_omi_) {
            const auto [shape, is_new] = shape_of_mesh_.try_emplace(node.mesh, static_cast<int>(shapes_.size()));
            const std::string type = node.is_convex ? "convex" : "trimesh";
            if (is_new) shapes_.emplace_back(Object{{"type", Value(type)}, {type, object("mesh", Value(node.mesh))}});
            body["shape"] = Value(shape->second);
        } else {
            Object geometry{{"mesh", Value(node.mesh)}};
            if (node.is_convex) geometry["convexHull"] = Value(true);
            body["geometry"] = Value(geometry);
        }
        if (node.kind == NodeKind::collider && node.physics != PhysicsMaterial{})
            body["physicsMaterial"] = Value(material_index(node.physics));
        return body;
    }

    int material_index(const PhysicsMaterial& physics) {
        const auto [known, is_new] = material_indices_.try_emplace(physics, static_cast<int>(materials_.size()));
        const Value friction(physics.friction.value_or(usual_friction));
        if (is_new)
            materials_.emplace_back(Object{{"staticFriction", friction},
                                           {"dynamicFriction", friction},
                                           {"restitution", Value(physics.restitution.value_or(0))}});
        return known->second;
    }

    const Scene& scene_;
    bool is_omi_;
    const char* extension_;
    tinygltf::Model& model_;
    Value::Array shapes_, materials_;
    std::map<int, int> shape_of_mesh_;
    std::map<PhysicsMaterial, int> material_indices_;
};

}  // namespace

void add_physics(const Scene& scene, Engine engine, tinygltf::Model& model) {
    if (engine == Engine::godot || engine == Engine::khr) PhysicsWriter(scene, engine == Engine::godot, model).run();
}

}  // namespace splinebake
