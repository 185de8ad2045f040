#include "scene/triangle_mesh.hpp"

#include "polygon/silhouette.hpp"

namespace splinebake {

MeshBounds bounds(const TriangleMesh& mesh) {
    MeshBounds result;
    for (const auto& [x, y, z] : mesh.positions) {
        result.plan.add(Vec2{x, y});
        result.heights.add(Vec2{z});
    }
    return result;
}

void move_by(Vec3 shift, TriangleMesh& mesh) {
    for (auto& [x, y, z] : mesh.positions) {
        x = static_cast<float>(x + shift.x);
        y = static_cast<float>(y + shift.y);
        z = static_cast<float>(z + shift.z);
    }
}

void add_tangents(TriangleMesh& mesh) {
    std::vector<Vec3> rightwards(mesh.positions.size());
    std::vector<Vec3> upwards(mesh.positions.size());
    for (const Triangle& triangle : mesh.triangles) {
        const auto side = [&](int corner) {
            return as_vec3(mesh.positions[triangle[corner]]) - as_vec3(mesh.positions[triangle[0]]);
        };
        // v runs down the image.
        const auto step = [&](int corner) {
            return Vec2{mesh.uvs[triangle[corner]].u - mesh.uvs[triangle[0]].u,
                        mesh.uvs[triangle[0]].v - mesh.uvs[triangle[corner]].v};
        };
        const double weight = std::copysign(length(cross(side(1), side(2))), cross(step(1), step(2)));
        for (const std::uint32_t vertex : triangle) {
            rightwards[vertex] = rightwards[vertex] + normalized(side(1) * step(2).y - side(2) * step(1).y) * weight;
            upwards[vertex] = upwards[vertex] + normalized(side(2) * step(1).x - side(1) * step(2).x) * weight;
        }
    }
    mesh.tangents.clear();
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        const Vec3 normal = mesh.normals.empty() ? Vec3{0, 0, 1} : as_vec3(mesh.normals[vertex]);
        Vec3 tangent = square_to(normalized(rightwards[vertex]), normal);
        if (length(tangent) < 1e-3)
            tangent = square_to(std::abs(normal.x) < 0.9 ? Vec3{1, 0, 0} : Vec3{0, 1, 0}, normal);
        tangent = normalized(tangent);
        mesh.tangents.push_back({static_cast<float>(tangent.x), static_cast<float>(tangent.y),
                                 static_cast<float>(tangent.z),
                                 dot(cross(normal, tangent), upwards[vertex]) < 0 ? -1.0F : 1.0F});
    }
}

Sheet silhouette_of(const TriangleMesh& mesh) {
    Sheet sheet{.box = bounds(mesh).plan};
    // The finest grid that holds the points is no coarser than the one that they lie on.
    sheet.grid = Grid::reaching(sheet.box.reach() / 2);
    std::vector<GridPoint> points;
    points.reserve(mesh.positions.size());
    for (const Float3& position : mesh.positions) points.push_back(sheet.grid.snap({position[0], position[1]}));
    sheet.outline = silhouette(points, mesh.triangles);
    return sheet;
}

}  // namespace splinebake
