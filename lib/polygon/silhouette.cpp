#include "polygon/silhouette.hpp"

#include <utility>

#include "polygon/delaunay.hpp"

namespace splinebake {

Rings silhouette(std::span<const GridPoint> points, std::vector<Triangle> triangles) {
    std::erase_if(triangles, [&](const Triangle& each) {
        return orientation(points[each[0]], points[each[1]], points[each[2]]) <= 0;
    });
    const std::vector<std::uint32_t> twins = find_twins(points.size(), triangles);
    // The sides of the rim that leave each point, as linked lists. As many arrive there as leave.
    std::vector<std::uint32_t> first(points.size(), no_twin);
    std::vector<std::uint32_t> next(twins.size());
    for (std::uint32_t side = 0; side < twins.size(); ++side) {
        if (twins[side] == no_twin) next[side] = std::exchange(first[start_of_side(triangles, side)], side);
    }
    Rings rings;
    for (std::uint32_t start = 0; start < points.size(); ++start) {
        for (std::uint32_t at = start; first[at] != no_twin;) {
            const std::uint32_t side = std::exchange(first[at], next[first[at]]);
            rings.add(points[at]);
            at = start_of_side(triangles, next_side(side));
        }
        rings.close_ring();
    }
    return rings;
}

}  // namespace splinebake
