#include "look/two_tone.hpp"

#include <cmath>

#include "polygon/region.hpp"
#include "shape/clips.hpp"

namespace splinebake {
namespace {

/// In steps: how far behind a wall its side of the region is looked up.
constexpr double wall_probe = 8;

/// One of the two parts.
class MeshPart {
public:
    explicit MeshPart(const TriangleMesh& whole) : whole_(whole), numbers_(whole.positions.size(), unused) {}

    void add(const Triangle& triangle) {
        mesh.triangles.push_back({number_of(triangle[0]), number_of(triangle[1]), number_of(triangle[2])});
    }

    /// What a region covers of a triangle, whose `corners` are its own on the grid.
    void add(const Triangle& triangle, const std::array<GridPoint, 3>& corners, const Rings& region, Grid grid) {
        const auto area = static_cast<double>(orientation(corners[0], corners[1], corners[2]));
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        for (const GridPoint point : region.points) {
            std::array<double, 3> weights{};
            for (int corner = 0; corner < 3; ++corner)
                weights[corner] = std::max(
                    0.0, static_cast<double>(orientation(point, corners[(corner + 1) % 3], corners[(corner + 2) % 3])) /
                             area);
            Vec3 normal;
            Vec2 uv;
            double z = 0;
            for (int corner = 0; corner < 3; ++corner) {
                const double share = weights[corner] / (weights[0] + weights[1] + weights[2]);
                const std::uint32_t vertex = triangle[corner];
                z += whole_.positions[vertex][2] * share;
                normal = normal + as_vec3(whole_.normals[vertex]) * share;
                uv = uv + Vec2{whole_.uvs[vertex].u, whole_.uvs[vertex].v} * share;
            }
            mesh.positions.push_back(as_float3(with_z(grid.metres(point), z)));
            mesh.normals.push_back(as_float3(normalized(normal)));
            mesh.uvs.push_back(uv_at(uv));
        }
        for (const auto& [a, b, c] : triangulate(region))
            mesh.triangles.push_back({first + a, first + (area > 0 ? b : c), first + (area > 0 ? c : b)});
    }

    TriangleMesh mesh;

private:
    static constexpr std::uint32_t unused = 0xffffffff;

    std::uint32_t number_of(std::uint32_t vertex) {
        if (numbers_[vertex] == unused) {
            numbers_[vertex] = static_cast<std::uint32_t>(mesh.positions.size());
            mesh.positions.push_back(whole_.positions[vertex]);
            mesh.normals.push_back(whole_.normals[vertex]);
            mesh.uvs.push_back(whole_.uvs[vertex]);
        }
        return numbers_[vertex];
    }

    const TriangleMesh& whole_;
    std::vector<std::uint32_t> numbers_;
};

}  // namespace

std::array<TriangleMesh, 2> split_by_region(const TriangleMesh& mesh, const Rings& region, Grid grid) {
    const ClipRegion cutter(region, grid);
    MeshPart within(mesh);
    MeshPart without(mesh);
    for (const Triangle& triangle : mesh.triangles) {
        std::array<GridPoint, 3> corners;
        for (int corner = 0; corner < 3; ++corner)
            corners[corner] = grid.snap(as_vec3(mesh.positions[triangle[corner]]).xy());
        const std::int64_t area = orientation(corners[0], corners[1], corners[2]);
        Box box = grid.metres(GridBox::around(corners));
        if (area == 0)
            box.low = box.high = box.centre() - as_vec3(mesh.normals[triangle[0]]).xy() * (wall_probe * grid.step());
        const ClipRegion::Effect effect = cutter.effect_on(box);
        if (area == 0 || effect != ClipRegion::Effect::cuts) {
            (effect == ClipRegion::Effect::keeps_all ? within : without).add(triangle);
            continue;
        }
        Rings plan;
        plan.add_ring(corners, area < 0);
        const Rings inside = cutter.cut(plan, grid);
        if (inside.empty() || signed_area(inside) == signed_area(plan)) {
            (inside.empty() ? without : within).add(triangle);
            continue;
        }
        plan.append(inside, true);
        within.add(triangle, corners, inside, grid);
        without.add(triangle, corners, polygon_boolean(plan, Inside::positive, grid), grid);
    }
    return {std::move(within.mesh), std::move(without.mesh)};
}

}  // namespace splinebake
