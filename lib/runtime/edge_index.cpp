#include "edge_index.hpp"

#include <stdexcept>

#include "exact.hpp"

namespace splinebake::runtime {
namespace {

constexpr std::uint32_t leaf_size = 4;

/// Whether `one` comes before `other`, anticlockwise round the end of an edge from the edge itself.
bool turns_further_right(const Edge& in, Point one, Point other) {
    const auto half_turns = [&](Point point) {
        const int side = side_of(in.to, in.from, point);
        return side > 0 ? 0 : side < 0 || dot(in.from - in.to, point - in.to) < 0 ? 1 : 2;
    };
    return half_turns(one) != half_turns(other) ? half_turns(one) < half_turns(other) : side_of(in.to, one, other) > 0;
}

}  // namespace

EdgeIndex::EdgeIndex(std::span<const Loop> loops, std::span<const Door> doors) {
    std::vector<Node> leaves;
    for (const Loop& loop : loops) add_loop(loop, leaves);
    door_starts_.push_back(static_cast<Id>(points_.size()));
    for (const Door& door : doors) {
        for (const Loop& loop : door.loops) add_loop(loop, leaves);
        door_starts_.push_back(static_cast<Id>(points_.size()));
    }
    if (leaves.empty()) return;
    nodes_.reserve(2 * leaves.size());
    nodes_.resize(1);
    build(0, leaves);
}

void EdgeIndex::add_loop(const Loop& loop, std::vector<Node>& leaves) {
    if (points_.size() + loop.size() >= std::numeric_limits<Id>::max() / 2)
        throw std::invalid_argument("too many points");
    const auto begin = static_cast<Id>(points_.size());
    for (const Point point : loop) {
        if (points_.size() == begin || length(point - points_.back()) > 0) points_.push_back(point);
    }
    if (points_.size() > begin && length(points_.back() - points_[begin]) == 0) points_.pop_back();
    const auto end = static_cast<Id>(points_.size());
    if (end - begin < 3) throw std::invalid_argument("a loop needs three points");
    points_.push_back(points_[begin]);
    links_.resize(points_.size(), {no_edge, begin});
    for (Id id = begin; id < end; ++id) {
        links_[id] = {(id == begin ? end : id) - 1, id + 1 == end ? begin : id + 1};
        const Bounds box = Bounds::around(points_[id], points_[id + 1]);
        if ((id - begin) % leaf_size == 0) leaves.push_back({box, id});
        leaves.back().bounds = leaves.back().bounds.joined(box);
        ++leaves.back().count;
    }
}

void EdgeIndex::set_hidden(Id id, bool is_hidden) { set_hidden(0, id, is_hidden); }

bool EdgeIndex::set_hidden(std::size_t at, Id id, bool is_hidden) {
    Node& node = nodes_[at];
    if (!node.bounds.overlaps({points_[id], points_[id]})) return false;
    if (node.count == 0) return set_hidden(node.first, id, is_hidden) || set_hidden(node.first + 1, id, is_hidden);
    if (id - node.first >= node.count) return false;
    const unsigned bit = 1U << (id - node.first);
    node.hidden = static_cast<std::uint16_t>(is_hidden ? node.hidden | bit : node.hidden & ~bit);
    return true;
}

void EdgeIndex::relink_at(Point point) {
    for_each_in({point, point}, [&](Id in) {
        if (!(edge(in).to == point)) return;
        Id best = no_edge;
        for_each_in({point, point}, [&](Id out) {
            if (edge(out).from == point &&
                (best == no_edge || turns_further_right(edge(in), edge(out).to, edge(best).to)))
                best = out;
        });
        if (best == no_edge) return;
        links_[in][1] = best;
        links_[best][0] = in;
    });
}

void EdgeIndex::build(std::size_t at, std::span<Node> leaves) {
    nodes_[at] = leaves[0];
    if (leaves.size() == 1) return;
    Bounds bounds = leaves[0].bounds;
    for (const Node& leaf : leaves) bounds = bounds.joined(leaf.bounds);
    const bool is_wide = bounds.high.x - bounds.low.x > bounds.high.y - bounds.low.y;
    const auto place = [is_wide](const Node& leaf) {
        const Point twice = leaf.bounds.low + leaf.bounds.high;
        return std::pair{is_wide ? twice.x : twice.y, leaf.first};
    };
    const std::size_t half = leaves.size() / 2;
    std::nth_element(leaves.begin(), leaves.begin() + static_cast<std::ptrdiff_t>(half), leaves.end(),
                     [&](const Node& a, const Node& b) { return place(a) < place(b); });
    const std::size_t children = nodes_.size();
    nodes_.resize(children + 2);
    nodes_[at] = {bounds, static_cast<std::uint32_t>(children)};
    build(children, leaves.first(half));
    build(children + 1, leaves.subspan(half));
}

EdgeIndex::Nearest EdgeIndex::nearest(Point point, double reach) const {
    Nearest best;
    double squared = reach * reach;
    search([&](const Bounds& box) { return box.squared_distance(point); }, squared,
           [&](Id id) {
               const Point candidate = edge(id).nearest_to(point);
               const double distance = dot(candidate - point, candidate - point);
               if (distance >= squared) return;
               squared = distance;
               best = {id, candidate, 0};
           });
    if (best.distance == 0) best.distance = std::sqrt(squared);
    return best;
}

}  // namespace splinebake::runtime
