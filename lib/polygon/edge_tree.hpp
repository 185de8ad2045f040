#pragma once

#include <atomic>
#include <optional>
#include <utility>
#include <vector>

#include "polygon/grid.hpp"
#include "threads/parallel.hpp"

namespace splinebake {

/// An edge, with the indices of its two points.
struct Edge {
    GridPoint from, to;
    std::uint32_t from_index, to_index;

    GridBox box() const { return GridBox::around(from, to); }
    Vec2 nearest_to(Vec2 place) const { return nearest_on_segment(place, as_vec2(from), as_vec2(to)); }
};

/// True if the edges cross at a point inside both.
inline bool cross_properly(const Edge& a, const Edge& b) {
    const auto opposite = [](std::int64_t p, std::int64_t q) { return (p < 0 && q > 0) || (p > 0 && q < 0); };
    return opposite(orientation(a.from, a.to, b.from), orientation(a.from, a.to, b.to)) &&
           opposite(orientation(b.from, b.to, a.from), orientation(b.from, b.to, a.to));
}

/// Where two edges that are not parallel meet, ends included. In steps.
inline std::optional<Vec2> crossing_of(const Edge& a, const Edge& b) {
    const auto from = static_cast<double>(orientation(b.from, b.to, a.from));
    const auto to = static_cast<double>(orientation(b.from, b.to, a.to));
    const double sides =
        static_cast<double>(orientation(a.from, a.to, b.from)) * static_cast<double>(orientation(a.from, a.to, b.to));
    if (from == to || from * to > 0 || sides > 0) return std::nullopt;
    return lerp(as_vec2(a.from), as_vec2(a.to), from / (from - to));
}
/// What an edge adds to the winding number of a point: 1 or -1 if it crosses the ray to the right, or else 0.
inline int winding_share(const Edge& edge, GridPoint point) {
    const bool rises = edge.to.y > point.y;
    if (rises == (edge.from.y > point.y)) return 0;
    const std::int64_t side = orientation(edge.from, edge.to, point);
    return rises ? (side > 0 ? 1 : 0) : (side < 0 ? -1 : 0);
}

/// A bounding-box tree over the edges of rings or open lines, which must outlive it.
/// Its leaves are runs of edges that keep their direction in both x and y, and so cannot meet each other.
class EdgeTree {
public:
    enum class Shape { rings, open_lines };

    explicit EdgeTree(const Rings& rings, Shape shape = Shape::rings);

    /// Calls visit(a, b) once for each two edges of different runs that may come within `margin` steps, until it
    /// returns false. Returns whether it got to the end. Throws TooComplex rather than work without bound.
    template <class Visit>
    bool for_each_pair(std::int32_t margin, Visit visit) const {
        std::atomic<std::int64_t> work_left = work_limit();
        PairSearch<Visit> search{*this, visit, margin, work_left};
        return nodes_.empty() || search.within(0);
    }

    /// The same on all the threads that are allowed. It calls visit(a, b, found) with one of several `Found`s, which it
    /// returns, and whose number and order do not depend on the threads. Returning false ends the search for that one.
    template <class Found, class Visit>
    std::vector<Found> gather_pairs(std::int32_t margin, Visit visit) const {
        const std::vector<NodePair> parts = split_pair_search(margin);
        std::vector<Found> results(parts.size());
        std::atomic<std::int64_t> work_left = work_limit();
        parallel_ranges(parts.size(), 16, [&](std::size_t first, std::size_t end) {
            for (std::size_t part = first; part < end; ++part) {
                auto visit_part = [&](const Edge& a, const Edge& b) { return visit(a, b, results[part]); };
                PairSearch<decltype(visit_part)> search{*this, visit_part, margin, work_left};
                const auto [one, other] = parts[part];
                one == other ? search.within(one) : search.between(one, other);
                search.settle_work();
            }
        });
        return results;
    }

    /// Calls visit(edge) for each edge that may come within a step of the box.
    template <class Visit>
    void for_each_in(const GridBox& box, Visit visit) const {
        for (std::uint32_t at = 0; at < nodes_.size();) {
            const Node& node = nodes_[at];
            if (!node.box.overlaps(box) || (!slabs_.empty() && slabs_[at].misses(Slab::around(box), 1))) {
                at = node.after;
                continue;
            }
            ++at;
            for (std::uint32_t k = 0; k < node.count; ++k) {
                const Edge candidate = edge(node, k);
                if (candidate.box().overlaps(box)) visit(candidate);
            }
        }
    }

    /// Calls visit(edge) for the edges of each run whose box passes keep(box), roughly nearest to `place` first, so
    /// that `keep` can grow stricter on the way.
    template <class Keep, class Visit>
    void search_outwards(Vec2 place, Keep& keep, Visit& visit, std::uint32_t at = 0) const {
        if (nodes_.empty() || !keep(nodes_[at].box)) return;
        for (std::uint32_t k = 0; k < nodes_[at].count; ++k) visit(edge(nodes_[at], k));
        if (nodes_[at].count > 0) return;
        const std::uint32_t right = nodes_[at + 1].after;
        const bool left_first = nodes_[at + 1].box.squared_distance(place) <= nodes_[right].box.squared_distance(place);
        search_outwards(place, keep, visit, left_first ? at + 1 : right);
        search_outwards(place, keep, visit, left_first ? right : at + 1);
    }

    /// The edge nearest to a place given in steps, if one is nearer than `reach`.
    std::optional<Edge> nearest(Vec2 place, double reach = std::numeric_limits<double>::infinity()) const;

    /// How often rings wind round a point. A point on an edge counts as lying just to its right and above it.
    int winding_at(GridPoint point) const;

    struct Hit {
        Edge edge;
        double distance = 0;
    };
    /// The first edge that a ray crosses within `reach` steps. A vertex on the ray counts as lying to its right.
    std::optional<Hit> cast(Vec2 start, Vec2 unit, double reach = std::numeric_limits<double>::infinity()) const;

private:
    /// Stored in depth-first order: an inner node's children are the next node and the one `after` that.
    struct Node {
        GridBox box;
        std::uint32_t after = 0;  ///< The first node past this subtree.
        std::uint32_t count = 0;  ///< A leaf's edges; 0 for an inner node.
        std::uint32_t first = 0;  ///< A leaf's first point.
        std::uint32_t last = 0;   ///< A leaf's last point, which may be its ring's first.
    };

    /// A turned box. Upright boxes cannot keep long slanting edges apart, as in hatching.
    struct Slab {
        Vec2 centre, axis;
        double half_length = 0, half_width = 0;

        static Slab around(const GridBox& box) {
            const Vec2 half = (as_vec2(box.high) - as_vec2(box.low)) / 2;
            return {as_vec2(box.low) + half, {1, 0}, half.x, half.y};
        }
        double reach_along(Vec2 unit) const {
            return std::abs(dot(axis, unit)) * half_length + std::abs(cross(axis, unit)) * half_width;
        }
        bool misses(const Slab& other, double margin) const {
            const Vec2 across = turned_left(axis);
            return std::abs(dot(other.centre - centre, across)) > half_width + other.reach_along(across) + margin;
        }
    };

    template <class Visit>
    struct PairSearch {
        const EdgeTree& tree;
        Visit& visit;
        std::int32_t margin;
        std::atomic<std::int64_t>& work_left;
        std::int64_t work_done = 0;

        void settle_work() {
            if ((work_left -= std::exchange(work_done, 0)) < 0) refuse_work();
        }
        bool within(std::uint32_t at) {
            if (tree.nodes_[at].count > 0) return true;
            const std::uint32_t right = tree.nodes_[at + 1].after;
            return within(at + 1) && within(right) && between(at + 1, right);
        }

        bool between(std::uint32_t first, std::uint32_t second) {
            return !tree.nodes_[first].box.grown(margin).overlaps(tree.nodes_[second].box) || descend(first, second);
        }

        bool descend(std::uint32_t first, std::uint32_t second) {
            if (!tree.slabs_.empty() && (tree.slabs_[first].misses(tree.slabs_[second], margin + 1) ||
                                         tree.slabs_[second].misses(tree.slabs_[first], margin + 1))) {
                return true;
            }
            const Node& a = tree.nodes_[first];
            const Node& b = tree.nodes_[second];
            if (a.count > 0 && b.count > 0) return leaves(a, b);
            if (b.count > 0 || (a.count == 0 && girth(a.box) > girth(b.box))) std::swap(first, second);
            return between(first, second + 1) && between(first, tree.nodes_[second + 1].after);
        }

        bool leaves(const Node& a, const Node& b) {
            for (std::uint32_t i = 0; i < a.count; ++i) {
                const Edge one = tree.edge(a, i);
                const GridBox reach = one.box().grown(margin);
                if (!reach.overlaps(b.box)) continue;
                if ((work_done += b.count) > 4096) settle_work();
                for (std::uint32_t j = 0; j < b.count; ++j) {
                    const Edge other = tree.edge(b, j);
                    if (reach.overlaps(other.box()) && !visit(one, other)) return false;
                }
            }
            return true;
        }
    };

    /// Two subtrees to search for pairs between, or one twice to search within.
    using NodePair = std::pair<std::uint32_t, std::uint32_t>;
    struct SortedRun {
        std::uint64_t key;
        std::uint32_t run;
    };

    /// Of a subtree.
    struct Crowding {
        double box_area = 0;  ///< Summed over its runs.
        double overlaps = 0;  ///< Roughly how many pairs of its runs' boxes overlap.
    };
    Edge edge(const Node& leaf, std::uint32_t k) const {
        const std::uint32_t from = leaf.first + k;
        const std::uint32_t to = k + 1 == leaf.count ? leaf.last : from + 1;
        return {points_[from], points_[to], from, to};
    }
    static std::int32_t girth(const GridBox& box) { return box.high.x - box.low.x + box.high.y - box.low.y; }
    std::int64_t work_limit() const;
    std::vector<NodePair> split_pair_search(std::int32_t margin) const;
    [[noreturn]] static void refuse_work();

    static std::vector<Node> find_runs(const Rings& rings, Shape shape, std::uint32_t longest);
    /// Builds the nodes, and returns whether the runs' boxes overlap so much that searches would be slow.
    bool build(const std::vector<Node>& runs);
    Crowding build(std::span<const SortedRun> order, const std::vector<Node>& runs);
    void search_along(std::uint32_t at, Vec2 start, Vec2 unit, double& reach, std::optional<Hit>& first) const;
    void build_slabs();
    void search_nearest(std::uint32_t at, Vec2 place, double& best_squared, std::optional<Edge>& best) const;

    std::span<const GridPoint> points_;
    std::vector<Node> nodes_;
    std::vector<Slab> slabs_;  ///< One for each node, or none where upright boxes do well enough.
};

}  // namespace splinebake
