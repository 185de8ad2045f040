#include "polygon/hull.hpp"

#include <algorithm>
#include <numeric>

namespace splinebake {

// Andrew's monotone chain.
std::vector<std::uint32_t> convex_hull(const std::vector<GridPoint>& points, std::uint32_t begin, std::uint32_t end) {
    std::vector<std::uint32_t> order(end - begin);
    std::iota(order.begin(), order.end(), begin);
    std::sort(order.begin(), order.end(),
              [&](std::uint32_t a, std::uint32_t b) { return sort_key(points[a]) < sort_key(points[b]); });
    std::vector<std::uint32_t> hull;
    for (int half = 0; half < 2 && !order.empty(); ++half) {
        const std::size_t fixed = hull.size();
        for (const std::uint32_t index : order) {
            while (hull.size() >= fixed + 2 &&
                   orientation(points[hull[hull.size() - 2]], points[hull.back()], points[index]) <= 0)
                hull.pop_back();
            hull.push_back(index);
        }
        hull.pop_back();
        std::reverse(order.begin(), order.end());
    }
    return hull;
}

void add_hull(const std::vector<GridPoint>& points, Rings& rings) {
    for (const std::uint32_t corner : convex_hull(points, 0, static_cast<std::uint32_t>(points.size())))
        rings.add(points[corner]);
    rings.close_ring();
}

}  // namespace splinebake
