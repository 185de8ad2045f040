#include "scene/scene.hpp"

namespace splinebake::scene {

namespace {

std::array<double, 4> rotation_of(const Rigid& turn, Plane plane) {
    const auto [x, y, z, origin] = turn;
    // Each row is the quaternion times one of its own numbers. The longest is the most precise.
    const std::array<std::array<double, 4>, 4> rows{{{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                                                     {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                                                     {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                                                     {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}}};
    const auto size_of = [](const std::array<double, 4>& row) {
        return std::sqrt(row[0] * row[0] + row[1] * row[1] + row[2] * row[2] + row[3] * row[3]);
    };
    const std::array<double, 4> best = std::ranges::max(rows, {}, size_of);
    const double size = size_of(best);
    const std::array<double, 3> axis = oriented(plane, best[0] / size, best[1] / size, best[2] / size);
    return {axis[0], axis[1], axis[2], best[3] / size};
}

}  // namespace

Pose pose_of(const Node& node, Plane plane) {
    Pose pose{oriented(plane, node.frame.origin.x, node.frame.origin.y, node.z)};
    if (const Vec2 axis = node.frame.x_axis; axis.x < 0 || std::abs(axis.y) > 1e-15) {
        // Both forms point along half the angle; each loses precision where the other is best.
        const Vec2 half = normalized(axis.x >= 0 ? Vec2{1 + axis.x, axis.y} : Vec2{axis.y, 1 - axis.x});
        const auto [x, y, z] = oriented(plane, 0.0, 0.0, half.y);
        pose.rotation = {x, y, z, half.x};
    }
    if (const Rigid* lean = node.lean.get())
        pose = {oriented(plane, lean->origin.x, lean->origin.y, lean->origin.z), rotation_of(*lean, plane)};
    const auto [x, y, z] = oriented(plane, node.scale.x, node.scale.y, node.z_scale);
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
