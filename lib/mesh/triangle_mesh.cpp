#include "mesh/triangle_mesh.hpp"

#include <unordered_map>

#include "polygon/region.hpp"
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

void add_blend(const TriangleMesh& mesh, const Triangle& triangle, Vec3 place, TriangleMesh& into) {
    const auto corner = [&](std::size_t which) { return as_vec3(mesh.positions[triangle[which % 3]]) - place; };
    Vec3 normal;
    Vec2 uv;
    double whole = 0;
    for (std::size_t which = 0; which < 3; ++which) {
        const double weight = length(cross(corner(which + 1), corner(which + 2))) + 1e-30;
        whole += weight;
        if (!mesh.normals.empty()) normal = normal + as_vec3(mesh.normals[triangle[which]]) * weight;
        if (!mesh.uvs.empty()) uv = uv + Vec2{mesh.uvs[triangle[which]].u, mesh.uvs[triangle[which]].v} * weight;
    }
    if (!mesh.normals.empty())
        into.normals.push_back(normal == Vec3{} ? mesh.normals[triangle[0]] : as_float3(normalized(normal)));
    if (!mesh.uvs.empty()) into.uvs.push_back(uv_at(uv / whole));
}

void keep_left_of(Vec2 from, Vec2 to, std::vector<Vec3>& polygon) {
    keep_where(polygon, [&](Vec3 point) { return cross(to - from, point.xy() - from); });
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

void drop_unused_vertices(TriangleMesh& mesh) {
    TriangleMesh used;
    std::multimap<Float3, std::uint32_t> by_place;
    std::vector<std::uint32_t> numbers(mesh.positions.size());
    const auto number_of = [&](std::uint32_t vertex) {
        for (auto [known, end] = by_place.equal_range(mesh.positions[vertex]); known != end; ++known) {
            const Uv uv = used.uvs[known->second];
            if (std::abs(uv.u - mesh.uvs[vertex].u) + std::abs(uv.v - mesh.uvs[vertex].v) < 1e-4 &&
                (mesh.normals.empty() ||
                 length(as_vec3(used.normals[known->second]) - as_vec3(mesh.normals[vertex])) < 1e-3))
                return known->second;
        }
        used.positions.push_back(mesh.positions[vertex]);
        used.uvs.push_back(mesh.uvs[vertex]);
        if (!mesh.normals.empty()) used.normals.push_back(mesh.normals[vertex]);
        return by_place.emplace(mesh.positions[vertex], used.uvs.size() - 1)->second;
    };
    for (Triangle triangle : mesh.triangles) {
        for (std::uint32_t& vertex : triangle) {
            if (numbers[vertex] == 0) numbers[vertex] = number_of(vertex) + 1;
            vertex = numbers[vertex] - 1;
        }
        if (triangle[0] != triangle[1] && triangle[1] != triangle[2] && triangle[2] != triangle[0])
            used.triangles.push_back(triangle);
    }
    mesh = std::move(used);
}

TriangleMesh part_of(const TriangleMesh& mesh, std::span<const Triangle> triangles) {
    TriangleMesh part;
    std::unordered_map<std::uint32_t, std::uint32_t> numbers;
    for (Triangle triangle : triangles) {
        for (std::uint32_t& vertex : triangle) {
            const auto [entry, is_new] = numbers.try_emplace(vertex, static_cast<std::uint32_t>(numbers.size()));
            const auto copy = [&, from = std::exchange(vertex, entry->second)](auto member) {
                if (!(mesh.*member).empty()) (part.*member).push_back((mesh.*member)[from]);
            };
            if (!is_new) continue;
            copy(&TriangleMesh::positions);
            copy(&TriangleMesh::normals);
            copy(&TriangleMesh::uvs);
            copy(&TriangleMesh::tangents);
            copy(&TriangleMesh::colors);
        }
        part.triangles.push_back(triangle);
    }
    return part;
}

namespace {

/// The turns of a spiral cross each other far more often than their union has corners, so they are united by halves.
Rings outlines_of(const TriangleMesh& mesh, Grid grid) {
    constexpr double most_turns = 16;
    std::vector<GridPoint> points;
    points.reserve(mesh.positions.size());
    for (const Float3& position : mesh.positions) points.push_back(grid.snap({position[0], position[1]}));
    Rings rings = silhouette(points, mesh.triangles);
    double outline = 0;
    for (std::size_t ring = 0; ring < rings.size(); ++ring) outline += perimeter(rings[ring]) * grid.step();
    if (mesh.triangles.size() < 256 || outline <= most_turns * 4 * length(bounds(rings, grid).size())) return rings;
    const std::span<const Triangle> all = mesh.triangles;
    rings = {};
    for (const auto half : {all.first(all.size() / 2), all.subspan(all.size() / 2)})
        rings.append(polygon_boolean(outlines_of(part_of(mesh, half), grid), Inside::positive, grid));
    return rings;
}

}  // namespace

Sheet silhouette_of(const TriangleMesh& mesh) {
    Sheet sheet{.box = bounds(mesh).plan};
    // The finest grid that holds the points is no coarser than the one that they lie on.
    sheet.grid = Grid::reaching(sheet.box.reach() / 2);
    sheet.outline = outlines_of(mesh, sheet.grid);
    return sheet;
}

}  // namespace splinebake
