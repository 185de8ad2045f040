#include "segment_tree.hpp"

namespace splinebake::runtime {

SegmentTree::SegmentTree(std::vector<Point3> points, std::span<const std::uint32_t> ends) : points_(std::move(points)) {
    std::vector<Branch> leaves;
    std::uint32_t first = 0;
    for (const std::uint32_t end : ends) {
        for (; first + 1 < end; first += leaves.back().segments) {
            const std::uint32_t segments = std::min<std::uint32_t>(width, end - first - 1);
            Branch leaf{{HUGE_VALF, HUGE_VALF, HUGE_VALF}, {-HUGE_VALF, -HUGE_VALF, -HUGE_VALF}, first, segments};
            for (const Point3& point : std::span(points_).subspan(first, segments + 1)) {
                const std::array axes{point.x, point.y, point.z};
                for (std::size_t axis = 0; axis < 3; ++axis) {
                    // More than float32 will round by.
                    const double margin = std::abs(axes[axis]) * 0x1p-22 + 1e-30;
                    leaf.low[axis] = std::min(leaf.low[axis], static_cast<float>(axes[axis] - margin));
                    leaf.high[axis] = std::max(leaf.high[axis], static_cast<float>(axes[axis] + margin));
                }
            }
            leaves.push_back(leaf);
        }
        first = end;
    }
    if (!leaves.empty()) add_node(leaves);
}

SegmentTree::Branch SegmentTree::joined(std::span<const Branch> branches) {
    Branch all = branches[0];
    for (const Branch& branch : branches) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            all.low[axis] = std::min(all.low[axis], branch.low[axis]);
            all.high[axis] = std::max(all.high[axis], branch.high[axis]);
        }
    }
    return all;
}

SegmentTree::Branch SegmentTree::add_node(std::span<Branch> leaves) {
    Branch branch = joined(leaves);
    branch.first = static_cast<std::uint32_t>(nodes_.size());
    branch.segments = 0;
    nodes_.emplace_back();
    std::size_t leaves_each = 1;
    while (leaves_each * width < leaves.size()) leaves_each *= width;
    add_children(branch.first, leaves, leaves_each);
    return branch;
}

/// Halves the leaves across their longest axis, until each part is few enough for one child.
void SegmentTree::add_children(std::size_t node, std::span<Branch> leaves, std::size_t leaves_each) {
    if (leaves.size() <= leaves_each) {
        const Branch branch = leaves.size() == 1 ? leaves[0] : add_node(leaves);
        Node& parent = nodes_[node];
        for (std::size_t axis = 0; axis < 3; ++axis) {
            parent.low[axis][parent.children] = branch.low[axis];
            parent.high[axis][parent.children] = branch.high[axis];
        }
        parent.first[parent.children] = branch.first;
        parent.segments[parent.children++] = static_cast<std::uint8_t>(branch.segments);
        return;
    }
    const Branch all = joined(leaves);
    std::size_t axis = 0;
    for (const std::size_t other : {1, 2}) {
        if (all.high[other] - all.low[other] > all.high[axis] - all.low[axis]) axis = other;
    }
    const auto place = [axis](const Branch& leaf) { return std::pair{leaf.low[axis] + leaf.high[axis], leaf.first}; };
    const std::size_t half = (leaves.size() + leaves_each - 1) / leaves_each / 2 * leaves_each;
    std::nth_element(leaves.begin(), leaves.begin() + static_cast<std::ptrdiff_t>(half), leaves.end(),
                     [&](const Branch& a, const Branch& b) { return place(a) < place(b); });
    add_children(node, leaves.first(half), leaves_each);
    add_children(node, leaves.subspan(half), leaves_each);
}

}  // namespace splinebake::runtime
