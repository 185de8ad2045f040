#pragma once

#include "output/gltf/names.hpp"
#include "output/gltf/slab.hpp"

// What goes into a glTF file, in the level's own axes. It points into the BakedLevel that it was made from.
namespace splinebake {

struct Material {
    std::optional<Finish> finish;  ///< None for the invisible material of colliders.

    friend auto operator<=>(const Material&, const Material&) = default;
};

/// Slabs drawn in one call: all seen, or all solid.
struct Primitive {
    std::vector<Slab> slabs;
    int material = 0;
};

struct Mesh {
    std::string name;
    std::vector<Primitive> primitives;
};

struct Node {
    static constexpr int none = -1;

    std::string name;
    NodeKind kind = NodeKind::group;
    int parent = none;
    int mesh = none;
    Transform frame;  ///< A turn and a shift from the parent.
    double z = 0;
    Vec2 scale{1, 1};
    std::string extras;  ///< A JSON object.
    bool is_convex = false;
    PhysicsMaterial physics;
    std::optional<NodeKind> pieces_of;  ///< For a group that holds the pieces of one collider or trigger.
};

struct Scene {
    Engine engine = Engine::generic;
    std::vector<Node> nodes;  ///< Parents come before their children.
    std::vector<Mesh> meshes;
    std::vector<Material> materials;
    std::span<const Texture> textures;
    std::vector<std::unique_ptr<Surface>> stand_ins;  ///< Surfaces that the level itself does not have.
    std::string extras;  ///< A JSON object: what `query` needs to derive the same play area again.
};

Scene build_scene(const BakedLevel& baked, const GltfOptions& options);

}  // namespace splinebake
