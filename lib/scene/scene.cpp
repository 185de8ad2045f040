#include "scene/scene.hpp"

namespace splinebake::scene {

Pose pose_of(const Node& node, Plane plane) {
    Pose pose{oriented(plane, node.frame.origin.x, node.frame.origin.y, node.z)};
    if (const Vec2 axis = node.frame.x_axis; axis.x < 0 || std::abs(axis.y) > 1e-15) {
        // Both forms point along half the angle; each loses precision where the other is best.
        const Vec2 half = normalized(axis.x >= 0 ? Vec2{1 + axis.x, axis.y} : Vec2{axis.y, 1 - axis.x});
        const auto [x, y, z] = oriented(plane, 0.0, 0.0, half.y);
        pose.rotation = {x, y, z, half.x};
    }
    const auto [x, y, z] = oriented(plane, node.scale.x, node.scale.y, 1.0);
    pose.scale = {x, y, std::abs(z)};
    return pose;
}

TriangleCounts count_triangles(const Scene& scene) {
    TriangleCounts counts;
    for (const Node& node : scene.nodes) {
        if (node.mesh == Node::none || node.kind == NodeKind::navmesh) continue;
        for (const Primitive& primitive : scene.meshes[node.mesh].primitives) {
            for (const Geometry& piece : primitive.pieces)
                (node.kind == NodeKind::render ? counts.render : counts.collider) += piece.triangle_count();
        }
    }
    return counts;
}

void for_each_footprint(const Scene& scene, NodeKind kind, const std::function<void(const Footprint&)>& visit) {
    std::vector<Transform> placements;
    placements.reserve(scene.nodes.size());
    for (const Node& node : scene.nodes) {
        const Transform parent = node.parent == Node::none ? Transform{} : placements[node.parent];
        placements.push_back(parent * node.frame * Transform::scaling(node.scale.x, node.scale.y));
        if (node.kind != kind || node.mesh == Node::none) continue;
        for (const Primitive& primitive : scene.meshes[node.mesh].primitives) {
            const Material& material = scene.materials[primitive.material];
            if (kind == NodeKind::render && material.is_invisible) continue;
            for (const Geometry& piece : primitive.pieces)
                piece.visit_footprint([&](const Sheet& sheet) { visit({node, material, sheet, placements.back()}); });
        }
    }
}

}  // namespace splinebake::scene
