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
