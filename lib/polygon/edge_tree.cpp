#include "polygon/edge_tree.hpp"

#include <bit>

#include "polygon/sort.hpp"

namespace splinebake {
namespace {

constexpr std::uint32_t longest_run = 8;
/// For each run.
constexpr double crowded_overlaps = 8;

/// Puts a zero between each two bits, so that two coordinates can be interleaved into a Z-order key.
std::uint64_t spread_bits(std::uint64_t bits) {
    bits = (bits | bits << 16) & 0x0000ffff0000ffff;
    bits = (bits | bits << 8) & 0x00ff00ff00ff00ff;
    bits = (bits | bits << 4) & 0x0f0f0f0f0f0f0f0f;
    bits = (bits | bits << 2) & 0x3333333333333333;
    return (bits | bits << 1) & 0x5555555555555555;
}

std::uint64_t z_order(const GridBox& box) {
    const auto centre = [](std::int32_t low, std::int32_t high) {
        return spread_bits(static_cast<std::uint32_t>(low + high + 2 * grid_limit));
    };
    return centre(box.low.x, box.high.x) | centre(box.low.y, box.high.y) << 1;
}

/// One bit for each of left, down, right and up.
unsigned directions(GridPoint from, GridPoint to) {
    return (to.x < from.x ? 1U : 0U) | (to.y < from.y ? 2U : 0U) | (to.x > from.x ? 4U : 0U) |
           (to.y > from.y ? 8U : 0U);
}

double area(const GridBox& box) {
    return static_cast<double>(box.high.x - box.low.x) * static_cast<double>(box.high.y - box.low.y);
}

}  // namespace

EdgeTree::EdgeTree(const Rings& rings, Shape shape) : points_(rings.points) {
    // Nested outlines have runs that turn a corner, and so a box that holds all the outlines within.
    if (build(find_runs(rings, shape, longest_run)) && build(find_runs(rings, shape, 1))) build_slabs();
}

bool EdgeTree::build(const std::vector<Node>& runs) {
    if (runs.empty()) return false;
    std::vector<SortedRun> order(runs.size());
    for (std::uint32_t run = 0; run < runs.size(); ++run) order[run] = {z_order(runs[run].box), run};
    sort_by_key(order, [](const SortedRun& run) { return run.key; });
    nodes_.clear();
    nodes_.reserve(2 * runs.size());
    return build(order, runs).overlaps > crowded_overlaps * static_cast<double>(runs.size());
}

std::vector<EdgeTree::Node> EdgeTree::find_runs(const Rings& rings, Shape shape, std::uint32_t longest) {
    std::vector<Node> runs;
    runs.reserve(rings.points.size() / 4 + 4);
    for (std::size_t ring = 0; ring < rings.size(); ++ring) {
        const std::uint32_t begin = rings.begin_of(ring);
        const std::uint32_t end = rings.ends[ring];
        const std::uint32_t edges_end = shape == Shape::rings || begin == end ? end : end - 1;
        for (std::uint32_t from = begin; from < edges_end;) {
            Node run{.first = from};
            for (unsigned taken = 0; from < edges_end && run.count < longest; ++from, ++run.count) {
                const std::uint32_t to = from + 1 == end ? begin : from + 1;
                taken |= directions(rings.points[from], rings.points[to]);
                if ((taken & taken >> 2) != 0) break;
                run.last = to;
            }
            run.box = GridBox::around(rings.points[run.first], rings.points[run.last]);
            runs.push_back(run);
        }
    }
    return runs;
}

EdgeTree::Crowding EdgeTree::build(std::span<const SortedRun> order, const std::vector<Node>& runs) {
    const std::size_t at = nodes_.size();
    Crowding crowding;
    if (order.size() == 1) {
        crowding.box_area = area(nodes_.emplace_back(runs[order[0].run]).box);
    } else {
        nodes_.emplace_back();
        std::size_t half = order.size() / 2;
        if (const std::uint64_t bit = std::bit_floor(order.front().key ^ order.back().key); bit != 0) {
            const auto below = [bit](const SortedRun& run) { return (run.key & bit) == 0; };
            half = static_cast<std::size_t>(std::partition_point(order.begin(), order.end(), below) - order.begin());
        }
        const Crowding left = build(order.first(half), runs);
        const Crowding right = build(order.subspan(half), runs);
        nodes_[at].box = nodes_[at + 1].box.joined(nodes_[nodes_[at + 1].after].box);
        crowding.box_area = left.box_area + right.box_area;
        crowding.overlaps =
            std::max(left.overlaps + right.overlaps,
                     static_cast<double>(order.size()) * crowding.box_area / (area(nodes_[at].box) + 1));
    }
    nodes_[at].after = static_cast<std::uint32_t>(nodes_.size());
    return crowding;
}

void EdgeTree::build_slabs() {
    slabs_.resize(nodes_.size());
    for (std::size_t at = nodes_.size(); at-- > 0;) {
        const Node& node = nodes_[at];
        Vec2 axis;
        Box extent;  // In the frame of the axis.
        const auto include = [&](const Slab& part) {
            const Vec2 centre{dot(part.centre, axis), cross(axis, part.centre)};
            const Vec2 reach{part.reach_along(axis), part.reach_along(turned_left(axis))};
            extent.add(Box{centre - reach, centre + reach});
        };
        if (node.count > 0) {
            axis = normalized(as_vec2(points_[node.last]) - as_vec2(points_[node.first]));
            include({as_vec2(points_[node.first])});
            for (std::uint32_t k = 0; k < node.count; ++k) include({as_vec2(edge(node, k).to)});
        } else {
            const Slab& left = slabs_[at + 1];
            const Slab& right = slabs_[nodes_[at + 1].after];
            axis = (left.half_length > right.half_length ? left : right).axis;
            include(left);
            include(right);
        }
        const Vec2 centre = axis * extent.centre().x + turned_left(axis) * extent.centre().y;
        slabs_[at] = {centre, axis, extent.size().x / 2, extent.size().y / 2};
    }
}

std::vector<EdgeTree::NodePair> EdgeTree::split_pair_search(std::int32_t margin) const {
    const std::uint32_t largest_part = std::max<std::uint32_t>(4096, static_cast<std::uint32_t>(nodes_.size() / 256));
    const auto size_of = [&](std::uint32_t node) { return nodes_[node].after - node; };
    std::vector<NodePair> parts;
    for (std::vector<NodePair> pending(nodes_.empty() ? 0 : 1); !pending.empty();) {
        auto [one, other] = pending.back();
        pending.pop_back();
        if (size_of(one) < size_of(other)) std::swap(one, other);
        if (!nodes_[one].box.grown(margin).overlaps(nodes_[other].box)) continue;
        if (size_of(one) <= largest_part) {
            parts.emplace_back(one, other);
            continue;
        }
        const std::uint32_t left = one + 1;
        const std::uint32_t right = nodes_[left].after;
        if (one == other) {
            pending.insert(pending.end(), {{right, right}, {left, right}, {left, left}});
        } else {
            pending.insert(pending.end(), {{right, other}, {left, other}});
        }
    }
    return parts;
}
std::int64_t EdgeTree::work_limit() const { return 20'000'000 + 100 * static_cast<std::int64_t>(points_.size()); }

void EdgeTree::refuse_work() {
    throw TooComplex({"edges lie on top of each other past the limit of 20 million pairs", "simplify the shape"});
}

std::optional<Edge> EdgeTree::nearest(Vec2 place, double reach) const {
    std::optional<Edge> best;
    double best_squared = reach * reach;
    if (!nodes_.empty()) search_nearest(0, place, best_squared, best);
    return best;
}

int EdgeTree::winding_at(GridPoint point) const {
    int winding = 0;
    for_each_in({point, {grid_limit, point.y}}, [&](const Edge& edge) { winding += winding_share(edge, point); });
    return winding;
}

std::optional<EdgeTree::Hit> EdgeTree::cast(Vec2 start, Vec2 unit, double reach) const {
    std::optional<Hit> first;
    reach = std::min(reach, 16.0 * grid_limit);
    if (!nodes_.empty()) search_along(0, start, unit, reach, first);
    return first;
}

void EdgeTree::search_along(std::uint32_t at, Vec2 start, Vec2 unit, double& reach, std::optional<Hit>& first) const {
    const Node& node = nodes_[at];
    const auto misses = [&](const Slab& slab) {
        const Vec2 offset = slab.centre - start;
        return std::abs(cross(unit, offset)) > slab.reach_along(turned_left(unit)) + 1 ||
               std::abs(dot(unit, offset) - reach / 2) > slab.reach_along(unit) + reach / 2 + 1 ||
               slab.misses({start + unit * (reach / 2), unit, reach / 2}, 1);
    };

    if (misses(Slab::around(node.box)) || (!slabs_.empty() && misses(slabs_[at]))) return;
    for (std::uint32_t k = 0; k < node.count; ++k) {
        const Edge candidate = edge(node, k);
        const Vec2 from = as_vec2(candidate.from) - start;
        const Vec2 to = as_vec2(candidate.to) - start;
        if ((cross(unit, from) > 0) == (cross(unit, to) > 0)) continue;
        const double distance = cross(from, to) / (cross(unit, to) - cross(unit, from));
        if (distance > 0 && distance < reach) first = {candidate, reach = distance};
    }
    if (node.count > 0) return;
    const std::uint32_t right = nodes_[at + 1].after;
    const bool left_first = nodes_[at + 1].box.squared_distance(start) <= nodes_[right].box.squared_distance(start);
    search_along(left_first ? at + 1 : right, start, unit, reach, first);
    search_along(left_first ? right : at + 1, start, unit, reach, first);
}
void EdgeTree::search_nearest(std::uint32_t at, Vec2 place, double& best_squared, std::optional<Edge>& best) const {
    if (!slabs_.empty() && slabs_[at].misses({place}, std::sqrt(best_squared) + 1)) return;
    const Node& node = nodes_[at];
    for (std::uint32_t k = 0; k < node.count; ++k) {
        const Edge candidate = edge(node, k);
        const Vec2 gap = candidate.nearest_to(place) - place;
        if (dot(gap, gap) >= best_squared) continue;
        best_squared = dot(gap, gap);
        best = candidate;
    }
    if (node.count > 0) return;
    const std::uint32_t right = nodes_[at + 1].after;
    std::pair closer{nodes_[at + 1].box.squared_distance(place), at + 1};
    std::pair farther{nodes_[right].box.squared_distance(place), right};
    if (farther < closer) std::swap(closer, farther);
    if (closer.first < best_squared) search_nearest(closer.second, place, best_squared, best);
    if (farther.first < best_squared) search_nearest(farther.second, place, best_squared, best);
}

}  // namespace splinebake
