#include "output/gltf/physics_extensions.hpp"

namespace splinebake {
namespace {

constexpr const char* omi_shape = "OMI_physics_shape";
/// The default of both extensions.
constexpr double usual_friction = 0.6;

}  // namespace

const char* PhysicsExtensions::body_extension() const {
    return kind_ == PhysicsExtension::omi ? "OMI_physics_body" : "KHR_physics_rigid_bodies";
}

void PhysicsExtensions::write_node(const scene::Node& node, std::span<const int> children, JsonWriter& json) {
    if (kind_ == PhysicsExtension::none) return;
    const auto write = [&](std::string_view key, auto write_members) {
        is_used_ = true;
        json.key("extensions").object([&] {
            json.key(body_extension()).object([&] { json.key(key).object(write_members); });
        });
    };
    if (node.kind == NodeKind::collider || node.kind == NodeKind::trigger) {
        write(name_of(node.kind), [&] { write_shape(node, json); });
    } else if (node.pieces_of == NodeKind::trigger) {
        write("trigger", [&] { json.member("nodes", children); });
    } else if (node.hinged_to != scene::Node::none) {
        has_hinges_ = true;
        write("joint", [&] {
            json.member("connectedNode", node.hinged_to);
            json.member("joint", 0);
        });
    } else if (node.bulk) {
        write("motion", [&] { write_bulk(*node.bulk, json); });
    } else if (node.body != nullptr && !node.body->is_pickup &&
               (node.is_a(BodyType::moving) || node.body->route || node.body->parent != no_body)) {
        write("motion", [&] {
            kind_ == PhysicsExtension::omi ? json.member("type", "kinematic") : json.member("isKinematic", true);
        });
    } else if ((node.pieces_of == NodeKind::collider || node.is_a(BodyType::one_way) || node.is_a(BodyType::door)) &&
               kind_ == PhysicsExtension::omi) {
        // In KHR, a collider with no motion above it is static already.
        write("motion", [&] { json.member("type", "static"); });
    }
}

void PhysicsExtensions::write_shape(const scene::Node& node, JsonWriter& json) {
    if (kind_ == PhysicsExtension::omi) {
        const auto [shape, is_new] = shape_of_mesh_.try_emplace(node.mesh, static_cast<int>(shape_of_mesh_.size()));
        json.member("shape", shape->second);
        const char* type = node.is_convex ? "convex" : "trimesh";
        if (is_new) {
            shapes_.object([&] {
                shapes_.member("type", type);
                shapes_.key(type).object([&] { shapes_.member("mesh", node.mesh); });
            });
        }
    } else {
        json.key("geometry").object([&] {
            json.member("mesh", node.mesh);
            if (node.is_convex) json.member("convexHull", true);
        });
    }
    if (node.kind == NodeKind::collider && node.physics != PhysicsMaterial{})
        json.member("physicsMaterial", material_index(node.physics));
}

void PhysicsExtensions::write_bulk(const Bulk& bulk, JsonWriter& json) const {
    if (kind_ == PhysicsExtension::omi) json.member("type", "dynamic");
    json.member("mass", bulk.mass);
    json.member("centerOfMass", oriented(plane_, bulk.centre.x, bulk.centre.y, bulk.centre.z));
    const auto [x, y, z] = oriented(plane_, bulk.inertia.x, bulk.inertia.y, bulk.inertia.z);
    json.member("inertiaDiagonal", std::array{x, y, std::abs(z)});
}

/// It locks all but the turn round the level's z.
void PhysicsExtensions::write_hinge(JsonWriter& json) const {
    const auto lock = [&](const char* key, const std::vector<int>& axes) {
        json.object([&] {
            json.member(key, axes);
            json.member("min", 0);
            json.member("max", 0);
        });
    };
    json.key("limits").array([&] {
        lock("linearAxes", {0, 1, 2});
        lock("angularAxes", {0, plane_ == Plane::xy ? 1 : 2});
    });
}

int PhysicsExtensions::material_index(const PhysicsMaterial& physics) {
    const auto [known, is_new] = material_indices_.try_emplace(physics, static_cast<int>(material_indices_.size()));
    if (is_new) {
        materials_.object([&] {
            materials_.member("staticFriction", physics.friction.value_or(usual_friction));
            materials_.member("dynamicFriction", physics.friction.value_or(usual_friction));
            materials_.member("restitution", physics.restitution.value_or(0));
        });
    }
    return known->second;
}

void PhysicsExtensions::write_root(JsonWriter& json) {
    if (material_indices_.empty() && shape_of_mesh_.empty() && !has_hinges_) return;
    json.key("extensions").object([&] {
        if (!material_indices_.empty() || has_hinges_) {
            json.key(body_extension()).object([&] {
                json.list("physicsMaterials", materials_);
                if (has_hinges_) json.key("physicsJoints").array([&] { json.object([&] { write_hinge(json); }); });
            });
        }
        if (!shape_of_mesh_.empty()) json.key(omi_shape).object([&] { json.list("shapes", shapes_); });
    });
}

std::vector<std::string> PhysicsExtensions::names_used() const {
    std::vector<std::string> names;
    if (is_used_) names.emplace_back(body_extension());
    if (!shape_of_mesh_.empty()) names.emplace_back(omi_shape);
    return names;
}

}  // namespace splinebake
