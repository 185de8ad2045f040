// Godot acts on the ends of names. Version 4 reads colliders from an extension instead.
#include "scene/draft.hpp"

namespace splinebake::scene {
namespace {

void rename_with_mesh(Node& node, const std::string& name, Scene& scene) {
    if (std::string& mesh = scene.meshes[node.mesh].name; mesh == node.name) mesh = name;
    node.name = name;
}

void mark_navmesh(Scene& scene) {
    for (Node& node : scene.nodes) {
        if (node.kind == NodeKind::navmesh)
            rename_with_mesh(node, node.name.substr(0, node.name.rfind('_')) + "-navmesh", scene);
    }
}

}  // namespace

void adapt_to_godot(Draft& draft) {
    hang_pieces_together(draft);
    mark_navmesh(draft.scene);
}

void adapt_to_godot3(Draft& draft) {
    Scene& scene = draft.scene;
    for (Node& node : scene.nodes) {
        // It makes a rigid body only of a node that has a mesh, and splits that into hulls itself.
        if (node.bulk && !node.bulk->mesh.triangles.empty()) {
            node.mesh = static_cast<int>(scene.meshes.size());
            scene.meshes.push_back({node.name, {{{StoredMesh(node.bulk->mesh)}, draft.material_index(invisible)}}});
            node.name += "-rigid";
        }
        if (node.kind == NodeKind::collider && (node.parent == Node::none || !scene.nodes[node.parent].bulk))
            rename_with_mesh(node, node.name + (node.is_convex ? "-convcolonly" : "-colonly"), draft.scene);
    }
    mark_navmesh(draft.scene);
}

}  // namespace splinebake::scene
