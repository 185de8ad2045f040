#include "sweep/patchwork.hpp"

#include "mesh/subdivision.hpp"
#include "sweep/solid_builder.hpp"

namespace splinebake {

DisjointSets shells_among(const LatticeMesh& mesh) {
    DisjointSets shells(mesh.points.size());
    for (const auto& [a, b, c] : mesh.triangles) {
        shells.join(a, b);
        shells.join(a, c);
    }
    return shells;
}

std::vector<Corner> twins_of(const std::vector<Triangle>& triangles, std::vector<std::uint32_t>& faults) {
    std::vector<std::pair<std::uint64_t, Corner>> sides(3 * triangles.size());
    for (Corner corner = 0; corner < sides.size(); ++corner)
        sides[corner] = {edge_key(triangles[corner / 3][corner % 3], triangles[corner / 3][(corner + 1) % 3]), corner};
    std::ranges::sort(sides);
    std::vector<Corner> twins(sides.size());
    for (std::size_t first = 0, end = 0; first < sides.size(); first = end) {
        while (end < sides.size() && sides[end].first == sides[first].first) ++end;
        const auto [one, other] = std::pair(sides[first].second, sides[end - 1].second);
        std::tie(twins[one], twins[other]) = std::pair(other, one);
        if (end - first != 2 || triangles[one / 3][one % 3] == triangles[other / 3][other % 3])
            faults.insert(faults.end(), {triangles[one / 3][one % 3], triangles[one / 3][(one + 1) % 3]});
    }
    return twins;
}

DisjointSets fans_of(const std::vector<Corner>& twins) {
    DisjointSets fans(twins.size());
    for (Corner side = 0; side < twins.size(); ++side) fans.join(side, next_corner(twins[side]));
    return fans;
}

void split_edges(const std::unordered_map<std::uint64_t, std::uint32_t>& splits, Patchwork& patchwork) {
    LatticeMesh& mesh = patchwork.mesh;
    const std::vector<Triangle> triangles = std::exchange(mesh.triangles, {});
    const std::vector<std::uint32_t> owners = std::exchange(patchwork.owners, {});
    for (std::size_t index = 0; index < triangles.size(); ++index) {
        subdivide(
            triangles[index],
            [&](std::uint32_t a, std::uint32_t b) { return length(as_vec3(mesh.points[a]) - as_vec3(mesh.points[b])); },
            [&](std::uint32_t a, std::uint32_t b) {
                const auto found = splits.find(edge_key(a, b));
                return found == splits.end() ? std::nullopt : std::optional(found->second);
            },
            [&](const Triangle& part) { mesh.triangles.push_back(part); });
        patchwork.owners.resize(mesh.triangles.size(), owners[index]);
    }
}

void Patchwork::add(const TriangleMesh& more, const Transform& transform, double rise,
                    std::span<const std::uint32_t> own) {
    const auto base = static_cast<std::uint32_t>(mesh.points.size());
    for (const auto& [x, y, z] : more.positions)
        mesh.points.push_back(snap_to_lattice(with_z(transform.point({x, y}), z + rise), grid));
    for (std::size_t index = 0; index < more.triangles.size(); ++index) {
        const auto& [a, b, c] = more.triangles[index];
        mesh.triangles.push_back({base + a, base + b, base + c});
        owners.push_back(own[own.size() == 1 ? 0 : index]);
    }
}

Solid Patchwork::finish() {
    separate_points(mesh);
    DisjointSets shells = shells_among(mesh);
    std::vector<double> volumes(mesh.points.size());
    for (const auto& [a, b, c] : mesh.triangles)
        volumes[shells.find(a)] += dot(area_normal(mesh.points[a], mesh.points[b], mesh.points[c]),
                                       as_vec3(mesh.points[a]) - as_vec3(mesh.points[shells.find(a)]));
    std::vector<std::uint32_t> order;
    for (std::uint32_t index = 0; index < mesh.triangles.size(); ++index) {
        // A shell no larger than the rounding itself may have lost its inside.
        if (volumes[shells.find(mesh.triangles[index][0])] > 0) order.push_back(index);
    }
    std::ranges::stable_sort(order, {}, [&](std::uint32_t index) { return owners[index]; });
    LatticeMesh kept{std::move(mesh.points)};
    const std::vector<std::uint32_t> unsorted = std::exchange(owners, {});
    for (const std::uint32_t index : order) {
        kept.triangles.push_back(mesh.triangles[index]);
        owners.push_back(unsorted[index]);
    }
    drop_unused_points(kept.points, kept.triangles);
    Solid solid{.mesh = in_metres(std::move(kept), grid), .grid = grid};
    solid.box = bounds(solid.mesh).plan;
    return solid;
}

}  // namespace splinebake
