#include "enclosure/outline.hpp"

#include <utility>

#include "enclosure/gates.hpp"

namespace splinebake {
namespace {

/// Metres that a wall may lose. It may gain up to the length of the shortest edge.
constexpr double deepest_cut = 0.002;
/// Each round of widening leaves far fewer short edges than the last.
constexpr int most_widenings = 4;
class ShortEdgeRemover {
public:
    ShortEdgeRemover(const Rings& rings, Grid grid)
        : rings_(rings),
          points_(rings.points),
          tree_(rings),
          shortest_(shortest_outline_edge / grid.step()),
          deepest_cut_(deepest_cut / grid.step()),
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
                    if (!try_remove(next_first ? next_[point] : point, begin, end) &&
                        !try_remove(next_first ? point : next_[point], begin, end))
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

    /// Whether the shortcut past a point stays near all the points that it stands for, in the ring from `begin` to
    /// `end`.
    bool stays_near(std::uint32_t point, std::uint32_t begin, std::uint32_t end) const {
        const Edge shortcut{points_[previous_[point]], points_[next_[point]], 0, 0};
        for (std::uint32_t passed = previous_[point]; passed != next_[point];
             passed = passed + 1 == end ? begin : passed + 1) {
            const bool is_cut_off = orientation(shortcut.from, shortcut.to, points_[passed]) <= 0;
            if (length(shortcut.nearest_to(at(passed)) - at(passed)) > (is_cut_off ? deepest_cut_ : shortest_))
                return false;
        }
        return true;
    }

    /// The shortcut crosses no edge if the triangle that it cuts off holds no other point.
    bool try_remove(std::uint32_t point, std::uint32_t begin, std::uint32_t end) {
        if (!stays_near(point, begin, end)) return false;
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
    double shortest_, deepest_cut_;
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

Rings simplified(const Rings& rings, Grid grid) {
    ShortEdgeRemover remover(rings, grid);
    Rings result;
    for (std::size_t ring = 0; ring < rings.size(); ++ring) result.add_ring(remover.simplify(ring));
    return result;
}

/// A square on each edge that is still too short, as at the end of a hairline. A triangle also needs an edge that is
/// long enough to split.
Rings patches_for_short_edges(const Rings& rings, Grid grid) {
    const double shortest = shortest_outline_edge / grid.step();
    Rings patches;
    for (std::size_t ring = 0; ring < rings.size(); ++ring) {
        const double needed =
            rings[ring].size() == 3 && perimeter(rings[ring]) < 6 * shortest ? 2 * shortest : shortest;
        Vec2 from = as_vec2(rings[ring].back());
        for (const GridPoint point : rings[ring]) {
            const Gate edge{std::exchange(from, as_vec2(point)), as_vec2(point)};
            if (edge.width() < needed) add_bar(edge, edge.middle(), 0.55 * shortest + 1, 0.55 * shortest + 1, patches);
        }
    }
    return patches;
}

/// Widening can shut a crack, so each face of the result is looked up in the original.
std::vector<bool> bounds_play_after(const Rings& widened, const PlayArea& original) {
    const Faces before(original.walls);
    const Faces after(widened);
    std::vector<bool> in_play(widened.size());
    for (std::uint32_t ring = 0; ring < widened.size(); ++ring) {
        const std::uint32_t face =
            after.is_hole(ring) ? face_of_spawn(before, after.inner_point(ring)) : Faces::outside;
        in_play[ring] = Faces::is_bounded(face) && original.bounds_play[face];
    }
    std::vector<bool> bounds_play;
    for (std::uint32_t ring = 0; ring < widened.size(); ++ring)
        bounds_play.push_back(Faces::is_bounded(after.beside(ring)) && in_play[after.beside(ring)]);
    return bounds_play;
}

}  // namespace

Outline make_outline(const PlayArea& play_area) {
    const Grid grid = play_area.grid;
    Rings rings = simplified(play_area.walls, grid);
    int widenings = 0;
    for (Rings patches; widenings < most_widenings && !(patches = patches_for_short_edges(rings, grid)).empty();
         ++widenings) {
        rings.append(patches);
        rings = simplified(polygon_boolean(rings, Inside::positive, grid), grid);
    }
    const std::vector<bool> bounds_play = widenings > 0 ? bounds_play_after(rings, play_area) : play_area.bounds_play;
    Outline outline;
    for (std::size_t ring = 0; ring < rings.size(); ++ring) {
        std::vector<Vec2>& loop = outline.walls.emplace_back();
        for (const GridPoint point : rings[ring]) loop.push_back(grid.metres(point));
        if (loop.size() == 3) split_longest_edge(loop);
        if (bounds_play[ring]) outline.play_area.push_back(loop);
    }
    return outline;
}

std::vector<runtime::Loop> for_runtime(const Loops& loops) {
    std::vector<runtime::Loop> result(loops.size());
    for (std::size_t i = 0; i < loops.size(); ++i) {
        for (const Vec2 point : loops[i]) result[i].push_back({point.x, point.y});
    }
    return result;
}

}  // namespace splinebake
