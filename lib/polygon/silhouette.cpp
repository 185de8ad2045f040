#include "polygon/silhouette.hpp"

#include <utility>

#include "polygon/delaunay.hpp"

namespace splinebake {

std::vector<std::vector<std::uint32_t>> rim_loops(std::size_t point_count, const std::vector<Triangle>& triangles) {
    const std::vector<std::uint32_t> twins = find_twins(point_count, triangles);
    // The sides of the rim that leave each point, as linked lists. As many arrive there as leave.
    std::vector<std::uint32_t> first(point_count, no_twin);
    std::vector<std::uint32_t> next(twins.size());
    for (std::uint32_t side = 0; side < twins.size(); ++side) {
        if (twins[side] == no_twin) next[side] = std::exchange(first[start_of_side(triangles, side)], side);
    }
    std::vector<std::vector<std::uint32_t>> loops;
    for (std::uint32_t start = 0; start < point_count; ++start) {
        if (first[start] != no_twin) loops.emplace_back();
        for (std::uint32_t at = start; first[at] != no_twin;) {
            loops.back().push_back(at);
            at = start_of_side(triangles, next_side(std::exchange(first[at], next[first[at]])));
        }
    }
    return loops;
}

Rings silhouette(std::span<const GridPoint> points, std::vector<Triangle> triangles) {
    std::erase_if(triangles, [&](const Triangle& each) {
        return orientation(points[each[0]], points[each[1]], points[each[2]]) <= 0;
    });
    Rings rings;
    for (const std::vector<std::uint32_t>& loop : rim_loops(points.size(), triangles)) {
        for (const std::uint32_t point : loop) rings.add(points[point]);
        rings.close_ring();
    }
    return rings;
}

}  // namespace splinebake
