#pragma once

#include <array>
#include <cstdint>

#include "point.hpp"

namespace splinebake::runtime {

inline Point3 operator+(Point3 a, Point3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Point3 operator-(Point3 a, Point3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Point3 operator*(Point3 a, double factor) { return {a.x * factor, a.y * factor, a.z * factor}; }

/// Polylines in space, in a tree of boxes. Each node has eight children, so that the tree of a very long line is
/// hardly deeper than that of a short one.
class SegmentTree {
public:
    /// A place on the segment from a point to the next.
    struct Foot {
        std::uint32_t segment = 0;
        double share = 0, squared_distance = HUGE_VAL;
    };

    SegmentTree() = default;
    /// `ends` says where each polyline stops in `points`. Each has at least two.
    SegmentTree(std::vector<Point3> points, std::span<const std::uint32_t> ends);

    bool empty() const { return nodes_.empty(); }
    Point3 at(const Foot& foot) const {
        const Point3 from = points_[foot.segment], to = points_[foot.segment + 1];
        return foot.share < 1 ? from + (to - from) * foot.share : to;
    }

    /// Calls visit(foot) for each segment whose squared distance is at most `limit`, which `visit` may lower.
    /// A `z_weight` of 0 ignores heights, and one of 1 counts them.
    template <class Visit>
    void search(Point3 point, double z_weight, const double& limit, Visit visit, std::uint32_t at = 0) const {
        const Node& node = nodes_[at];
        std::array<double, width> distances{};
        const auto gap = [&](std::size_t axis, std::size_t child, double place) {
            const double outside = std::max(node.low[axis][child] - place, place - node.high[axis][child]);
            return (outside + std::abs(outside)) / 2;
        };
        for (std::size_t i = 0; i < width; ++i) {
            const double x = gap(0, i, point.x), y = gap(1, i, point.y), z = gap(2, i, point.z);
            distances[i] = x * x + y * y + z * z * z_weight;
        }
        for (std::size_t round = 0; round < node.children; ++round) {
            std::size_t child = 0;
            for (std::size_t i = 1; i < node.children; ++i) child = distances[i] < distances[child] ? i : child;
            if (distances[child] > limit) return;
            distances[child] = HUGE_VAL;
            if (node.segments[child] == 0) search(point, z_weight, limit, visit, node.first[child]);
            for (std::uint32_t i = 0; i < node.segments[child]; ++i) {
                const Foot foot = foot_on(node.first[child] + i, point, z_weight);
                if (foot.squared_distance <= limit) visit(foot);
            }
        }
    }

private:
    static constexpr std::size_t width = 8;

    /// A child is a row of `segments` from `first`, or if there are none the node `first`.
    struct Node {
        std::array<std::array<float, width>, 3> low{}, high{};
        std::array<std::uint32_t, width> first{};
        std::array<std::uint8_t, width> segments{};
        std::uint8_t children = 0;
    };
    struct Branch {
        std::array<float, 3> low, high;
        std::uint32_t first, segments;
    };

    Foot foot_on(std::uint32_t segment, Point3 point, double z_weight) const {
        const auto product = [=](Point3 a, Point3 b) { return a.x * b.x + a.y * b.y + a.z * b.z * z_weight; };
        const Point3 along = points_[segment + 1] - points_[segment], offset = point - points_[segment];
        const double ahead = product(offset, along), whole = product(along, along);
        const double share = ahead <= 0 ? 0 : ahead >= whole ? 1 : ahead / whole;
        const Point3 apart = share < 1 ? offset - along * share : point - points_[segment + 1];
        return {segment, share, product(apart, apart)};
    }
    static Branch joined(std::span<const Branch> branches);
    Branch add_node(std::span<Branch> leaves);
    void add_children(std::size_t node, std::span<Branch> leaves, std::size_t leaves_each);

    std::vector<Point3> points_;
    std::vector<Node> nodes_;
};

}  // namespace splinebake::runtime
