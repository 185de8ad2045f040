#include "sweep/patchwork.hpp"

#include <map>
#include <numeric>

#include "mesh/subdivision.hpp"
#include "sweep/solid_builder.hpp"

namespace splinebake {

std::uint32_t add_point(Vec3 steps, LatticeMesh& mesh) {
    mesh.points.push_back(snap_to_lattice(steps, Grid{}));
    return static_cast<std::uint32_t>(mesh.points.size() - 1);
}

DisjointSets shells_among(const LatticeMesh& mesh) {
    DisjointSets shells(mesh.points.size());
    for (const auto& [a, b, c] : mesh.triangles) {
        shells.join(a, b);
        shells.join(a, c);
    }
    return shells;
}

std::vector<Corner> twins_of(const std::vector<Triangle>& triangles, std::vector<std::uint32_t>& faults) {
    const auto key_of = [&](Corner corner) {
        return edge_key(triangles[corner / 3][corner % 3], triangles[corner / 3][(corner + 1) % 3]);
    };
    // Sorted by their lower points in one pass, which leaves a few at each point to sort.
    std::uint32_t last_point = 0;
    for (const Triangle& triangle : triangles) last_point = std::max(last_point, std::ranges::max(triangle));
    std::vector<std::uint32_t> ends(last_point + 2);
    std::vector<std::pair<std::uint64_t, Corner>> sides(3 * triangles.size());
    for (Corner corner = 0; corner < sides.size(); ++corner) ++ends[(key_of(corner) >> 32) + 1];
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    for (Corner corner = 0; corner < sides.size(); ++corner)
        sides[ends[key_of(corner) >> 32]++] = {key_of(corner), corner};
    for (std::uint32_t point = 0, first = 0; point <= last_point; first = ends[point++])
        std::sort(sides.begin() + first, sides.begin() + ends[point]);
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
    std::vector<bool> is_end(mesh.points.size());
    for (const auto& split : splits) is_end[split.first >> 32] = is_end[split.first & UINT32_MAX] = true;
    const std::vector<Triangle> triangles = std::exchange(mesh.triangles, {});
    const std::vector<std::uint32_t> owners = std::exchange(patchwork.owners, {});
    for (std::size_t index = 0; index < triangles.size(); ++index) {
        subdivide(
            triangles[index],
            [&](std::uint32_t a, std::uint32_t b) { return length(as_vec3(mesh.points[a]) - as_vec3(mesh.points[b])); },
            [&](std::uint32_t a, std::uint32_t b) {
                const auto found = is_end[a] && is_end[b] ? splits.find(edge_key(a, b)) : splits.end();
                return found == splits.end() ? std::nullopt : std::optional(found->second);
            },
            [&](const Triangle& part) { mesh.triangles.push_back(part); });
        patchwork.owners.resize(mesh.triangles.size(), owners[index]);
    }
}

void merge_points(DisjointSets& same, std::span<const std::uint32_t> changed, Patchwork& patchwork) {
    std::vector<Triangle>& triangles = patchwork.mesh.triangles;
    std::vector<bool> is_changed(patchwork.mesh.points.size());
    for (const std::uint32_t point : changed) is_changed[point] = true;
    std::map<Triangle, std::size_t> unmatched;
    for (std::size_t index = 0; index < triangles.size(); ++index) {
        Triangle& triangle = triangles[index];
        if (std::ranges::none_of(triangle, [&](std::uint32_t point) { return is_changed[point]; })) continue;
        for (std::uint32_t& point : triangle) point = same.find(point);
        Triangle key = triangle;
        std::rotate(key.begin(), std::ranges::min_element(key), key.end());
        if (key[0] == key[1] || key[1] == key[2] || key[2] == key[0]) {
            triangle = {};
        } else if (const auto reverse = unmatched.extract({key[0], key[2], key[1]})) {
            triangle = triangles[reverse.mapped()] = {};
        } else {
            unmatched.emplace(key, index);
        }
    }
    std::size_t kept = 0;
    for (std::size_t index = 0; index < triangles.size(); ++index) {
        if (triangles[index] == Triangle{}) continue;
        triangles[kept] = triangles[index];
        patchwork.owners[kept++] = patchwork.owners[index];
    }
    triangles.resize(kept);
    patchwork.owners.resize(kept);
}

bool flip_slivers(const std::vector<Corner>& twins, double thinnest, double shortest, Patchwork& patchwork) {
    std::vector<Triangle>& triangles = patchwork.mesh.triangles;
    const auto point_at = [&](Corner corner) { return triangles[corner / 3][corner % 3]; };
    const auto place_of = [&](std::uint32_t point) { return as_vec3(patchwork.mesh.points[point]); };
    const auto leads_to = [&](Corner first, std::uint32_t point) {
        for (Corner side = first; point_at(next_corner(side)) != point;) {
            if (side = next_corner(twins[side]); side == first) return false;
        }
        return true;
    };
    // Round the points of a flip, `twins` no longer holds.
    std::vector<bool> is_taken(patchwork.mesh.points.size());
    bool has_flipped = false;
    for (Corner side = 0; side < twins.size(); ++side) {
        const Corner tip = next_corner(next_corner(side));
        const auto [a, b, c] = std::tuple(point_at(side), point_at(next_corner(side)), point_at(tip));
        const Vec3 base = place_of(b) - place_of(a);
        const Vec3 way = place_of(c) - place_of(a);
        if (dot(way, way - base) >= 0 || is_taken[a] || is_taken[b] || is_taken[c]) continue;
        const double whole = length(base);
        const double along = dot(way, base) / whole;
        const std::uint32_t d = point_at(next_corner(next_corner(twins[side])));
        if (length(cross(base, way)) >= thinnest * whole || std::min(along, whole - along) < shortest || d == c ||
            is_taken[d] || leads_to(tip, d))
            continue;
        triangles[side / 3] = {a, d, c};
        triangles[twins[side] / 3] = {c, d, b};
        patchwork.owners[side / 3] = patchwork.owners[twins[side] / 3];
        has_flipped = is_taken[a] = is_taken[b] = is_taken[c] = is_taken[d] = true;
    }
    return has_flipped;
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
