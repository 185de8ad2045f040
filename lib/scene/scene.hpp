#pragma once

#include "geometry/rigid.hpp"
#include "level/looks.hpp"
#include "mesh/geometry.hpp"
#include "scene/bulk.hpp"
#include "scene/names.hpp"

namespace splinebake::scene {

/// What is drawn in one call: all seen, or all solid.
struct Primitive {
    std::vector<Geometry> pieces;
    int material = 0;
    double tolerance = 0;  ///< Of its shape, in its own space. 0 for a solid, whose points must not move.
};

struct Mesh {
    std::string name;
    std::vector<Primitive> primitives;
};

struct Node {
    static constexpr int none = -1;

    std::string name;  ///< Unique, and safe for the engine.
    NodeKind kind = NodeKind::group;
    int parent = none;
    int mesh = none;
    Transform frame;  ///< A turn and a shift from the parent.
    double z = 0;
    Vec2 scale{1, 1};
    double z_scale = 1;
    std::shared_ptr<const Rigid> lean;  ///< If it is not upright, this is its turn and shift.
    std::string extras;                 ///< A JSON object: our facts about the node, and the designer's properties.
    bool is_convex = false;
    PhysicsMaterial physics;
    std::optional<NodeKind> pieces_of;  ///< For a group that holds the pieces of one collider or trigger.
    std::string_view label;             ///< The name that the designer gave.
    const Body* body = nullptr;         ///< For the node at a body's pivot, under which all of that body hangs.
    std::shared_ptr<const Bulk> bulk;   ///< If that body is dynamic.
    int hinged_to = none;               ///< For a node that is one half of a hinge: the other.

    bool is_a(BodyType type) const { return body != nullptr && body->type == type; }
};

/// Moves a node in straight steps, and loops.
struct Animation {
    std::string name;
    int node = Node::none;
    std::vector<float> seconds;  ///< From 0, and rising.
    std::vector<Float3> places;  ///< For each time, in the space of the node's parent.
};

/// A baked level as nodes, meshes and materials, in the level's own axes and in no particular file format.
/// It points into the BakedLevel that it was made from.
struct Scene {
    Engine engine = Engine::generic;
    Plane plane = Plane::xy;
    std::vector<Node> nodes;  ///< Parents come before their children.
    std::vector<Mesh> meshes;
    std::vector<Material> materials;
    std::span<const Texture> textures;
    std::vector<std::shared_ptr<Surface>> stand_ins;  ///< Surfaces that the level itself does not have.
    std::string extras;  ///< A JSON object: what `query` needs to derive the same play area again.
    std::string file;    ///< The level's, as messages name it.
    std::vector<Animation> animations;
    std::vector<std::shared_ptr<TriangleMesh>> own_meshes;  ///< Meshes that the level itself does not have.

    Geometry keep(TriangleMesh mesh) {
        return StoredMesh(*own_meshes.emplace_back(std::make_shared<TriangleMesh>(std::move(mesh))));
    }
};

/// A node's transform from its parent, in the axes of an output.
struct Pose {
    std::array<double, 3> translation{};
    std::array<double, 4> rotation{0, 0, 0, 1};  ///< A quaternion: x, y, z, w.
    std::array<double, 3> scale{1, 1, 1};
};

Pose pose_of(const Node& node, Plane plane);

/// As drawn: a shared mesh counts for each node.
struct TriangleCounts {
    std::size_t render = 0;
    std::size_t collider = 0;  ///< Triggers included.
};

TriangleCounts count_triangles(const Scene& scene);

/// A piece of a mesh as it is seen from the front.
struct Footprint {
    const Node& node;
    const Material& material;
    const Sheet& sheet;
    Transform to_level;
};

/// Visits the footprints of the nodes of one kind, in painting order.
void for_each_footprint(const Scene& scene, NodeKind kind, const std::function<void(const Footprint&)>& visit);

}  // namespace splinebake::scene
