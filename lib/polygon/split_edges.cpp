#include "polygon/split_edges.hpp"

#include <tuple>

#include "polygon/edge_tree.hpp"
#include "polygon/region.hpp"

namespace splinebake {
namespace {

struct Split {
    std::uint32_t edge;
    double share;
    GridPoint point;
    bool is_exact;
};

void add_splits(const EdgeTree& tree, GridPoint point, std::vector<Split>& splits) {
    tree.for_each_in(GridBox{point, point}.grown(2), [&](const Edge& edge) {
        const Vec2 place = as_vec2(point);
        // Rounding may have left the point a step off the edge.
        if (edge.from == point || edge.to == point || length(edge.nearest_to(place) - place) > 1.5 ||
            std::min(length(place - as_vec2(edge.from)), length(place - as_vec2(edge.to))) <= 4)
            return;
        splits.push_back({edge.from_index, nearest_share(place, as_vec2(edge.from), as_vec2(edge.to)), point,
                          orientation(edge.from, edge.to, point) == 0});
    });
}

Rings with_splits(const Rings& region, const std::vector<Split>& splits) {
    Rings result;
    result.points.reserve(region.points.size() + splits.size());
    auto split = splits.begin();
    for (std::size_t ring = 0; ring < region.size(); ++ring) {
        for (std::uint32_t point = region.begin_of(ring); point < region.ends[ring]; ++point) {
            result.add(region.points[point]);
            for (; split != splits.end() && split->edge == point; ++split) {
                if (length(as_vec2(split->point) - as_vec2(result.points.back())) > 4) result.add(split->point);
            }
        }
        result.close_ring();
    }
    return result;
}

}  // namespace

Rings split_edges(Rings region, std::span<const GridPoint> points) {
    constexpr std::size_t batch = 4096;
    const EdgeTree tree(region);
    std::vector<std::vector<Split>> batches(points.size() / batch + 1);
    parallel_ranges(points.size(), batch, [&](std::size_t first, std::size_t end) {
        for (const GridPoint point : points.subspan(first, end - first))
            add_splits(tree, point, batches[first / batch]);
    });
    std::vector<Split> splits;
    for (const std::vector<Split>& more : batches) splits.insert(splits.end(), more.begin(), more.end());
    if (splits.empty()) return region;
    std::sort(splits.begin(), splits.end(), [](const Split& a, const Split& b) {
        return std::tie(a.edge, a.share, a.point) < std::tie(b.edge, b.share, b.point);
    });
    if (Rings result = with_splits(region, splits); is_region(result)) return result;
    std::erase_if(splits, [](const Split& split) { return !split.is_exact; });
    return with_splits(region, splits);
}

}  // namespace splinebake
