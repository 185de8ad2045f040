#include "enclosure/outline.hpp"

namespace splinebake {
namespace {

class ShortEdgeRemover {
public:
    ShortEdgeRemover(const Rings& rings, double shortest)
        : rings_(rings),
          points_(rings.points),
          tree_(rings),
          shortest_(shortest),
          next_(points_.size()),
          previous_(points_.size()),
          is_removed_(points_.size()) {}

    std::vector<GridPoint> simplify(std::size_t ring) {
        const std::uint32_t begin = rings_.begin_of(ring);
        const std::uint32_t end = rings_.ends[ring];
        for (std::uint32_t point = begin; point < end; ++point) link(point, point + 1 == end ? begin : point + 1);
        std::uint32_t left = end - begin;
        // Removing a point can shorten the edge before it, so passes repeat until nothing changes.
        for (std::uint32_t before = 0; before != left;) {
            before = left;
            for (std::uint32_t point = begin; point < end; ++point) {
                while (left > 3 && !is_removed_[point] && length(at(next_[point]) - at(point)) < shortest_) {
                    const bool next_first = deviation(next_[point]) <= deviation(point);
                    if (!try_remove(next_first ? next_[point] : point) &&
                        !try_remove(next_first ? point : next_[point]))
                        break;
                    --left;
                }
            }
        }
        std::vector<GridPoint> kept;
        for (std::uint32_t point = begin; point < end; ++point) {
            if (!is_removed_[point]) kept.push_back(points_[point]);
        }
        return kept;
    }

private:
    Vec2 at(std::uint32_t point) const { return as_vec2(points_[point]); }

    void link(std::uint32_t from, std::uint32_t to) {
        next_[from] = to;
        previous_[to] = from;
    }

    /// The area that removing a point moves from one side of the outline to the other.
    std::int64_t deviation(std::uint32_t point) const {
        return std::abs(orientation(points_[previous_[point]], points_[point], points_[next_[point]]));
    }

    /// The shortcut crosses no edge if the triangle that it cuts off holds no other point.
    bool try_remove(std::uint32_t point) {
        const std::array corners{points_[previous_[point]], points_[point], points_[next_[point]]};
        const GridBox box = GridBox::around(corners);
        bool is_clear = true;
        tree_.for_each_in(box, [&](const Edge& edge) {
            const std::uint32_t other = edge.from_index;
            if (is_removed_[other] || other == point || other == previous_[point] || other == next_[point] ||
                !box.contains(edge.from))
                return;
            const auto [least, most] = std::minmax({orientation(corners[0], corners[1], edge.from),
                                                    orientation(corners[1], corners[2], edge.from),
                                                    orientation(corners[2], corners[0], edge.from)});
            if (least >= 0 || most <= 0) is_clear = false;
        });
        if (!is_clear) return false;
        is_removed_[point] = true;
        link(previous_[point], next_[point]);
        return true;
    }

    const Rings& rings_;
    const std::vector<GridPoint>& points_;
    EdgeTree tree_;
    double shortest_;
    std::vector<std::uint32_t> next_, previous_;
    std::vector<bool> is_removed_;
};

void split_longest_edge(std::vector<Vec2>& loop) {
    const auto edge_length = [&](std::size_t i) { return length(loop[(i + 1) % loop.size()] - loop[i]); };
    std::size_t longest = 0;
    for (std::size_t i = 1; i < loop.size(); ++i) longest = edge_length(i) > edge_length(longest) ? i : longest;
    const Vec2 middle = (loop[longest] + loop[(longest + 1) % loop.size()]) / 2;
    loop.insert(loop.begin() + static_cast<std::ptrdiff_t>(longest) + 1, middle);
}

}  // namespace

Outline make_outline(const PlayArea& play_area) {
    Outline outline;
    ShortEdgeRemover remover(play_area.walls, shortest_outline_edge / play_area.grid.step());
    for (std::size_t ring = 0; ring < play_area.walls.size(); ++ring) {
        std::vector<Vec2>& loop = outline.walls.emplace_back();
        for (const GridPoint point : remover.simplify(ring)) loop.push_back(play_area.grid.metres(point));
        if (loop.size() == 3) split_longest_edge(loop);
        if (play_area.bounds_play[ring]) outline.play_area.push_back(loop);
    }
    return outline;
}

}  // namespace splinebake
