#include "polygon/window.hpp"

#include "polygon/region.hpp"

namespace splinebake {
namespace {

/// The corner by which a point outside the window gets to its lower left one without entering it.
GridPoint way_round(GridPoint point, const GridBox& window) {
    if (point.x < window.low.x || point.y < window.low.y) return window.low;
    return point.x > window.high.x ? GridPoint{window.high.x, window.low.y} : GridPoint{window.low.x, window.high.y};
}

}  // namespace

std::optional<Rings> seen_through(const Rings& region, const EdgeTree& tree, const GridBox& window, Grid grid) {
    // The margin keeps whatever bridges the frame needs out of the window.
    const GridBox frame = window.grown(4 * bridge_reach(grid));
    std::vector<Edge> edges;
    tree.for_each_in(frame, [&](const Edge& edge) { edges.push_back(edge); });
    std::sort(edges.begin(), edges.end(), [](const Edge& a, const Edge& b) { return a.from_index < b.from_index; });
    const auto enters = [&](const Edge& edge) { return !frame.contains(edge.from); };
    const auto passes = static_cast<std::size_t>(std::count_if(edges.begin(), edges.end(), enters));
    if (4 * edges.size() + passes * passes + 32 > region.points.size()) return std::nullopt;
    if (std::max({-frame.low.x, -frame.low.y, frame.high.x, frame.high.y}) > grid_limit) return std::nullopt;

    // Each pass through the frame becomes a ring that is closed outside it. Rings wholly within it stay as they are.
    Rings local;
    std::vector<bool> is_used(edges.size());
    const auto follow = [&](std::size_t at) {
        local.add(edges[at].from);
        for (; !is_used[at];) {
            is_used[at] = true;
            local.add(edges[at].to);
            if (!frame.contains(edges[at].to)) break;
            const auto is_before = [next = edges[at].to_index](const Edge& edge) { return edge.from_index < next; };
            at = static_cast<std::size_t>(std::partition_point(edges.begin(), edges.end(), is_before) - edges.begin());
        }
    };
    for (std::size_t first = 0; first < edges.size(); ++first) {
        if (!enters(edges[first])) continue;
        follow(first);
        for (const GridPoint point :
             {way_round(local.points.back(), frame), frame.low, way_round(edges[first].from, frame)})
            local.add(point);
        local.close_ring();
    }
    for (std::size_t first = 0; first < edges.size(); ++first) {
        if (is_used[first]) continue;
        follow(first);
        local.close_ring();
    }

    // Within the frame, the winding number is now right but for a constant.
    const int lack = tree.winding_at(window.low) - EdgeTree(local).winding_at(window.low);
    Rings box;
    box.add_box(frame);
    for (int turn = 0; turn < std::abs(lack); ++turn) local.append(box, lack < 0);
    return polygon_boolean(local, Inside::positive, grid);
}

}  // namespace splinebake
