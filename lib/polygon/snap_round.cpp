#include "polygon/snap_round.hpp"

#include <cstdlib>

#include "polygon/edge_tree.hpp"

namespace splinebake {
namespace {

constexpr std::size_t max_crossings = 4'000'000;

/// Whether the edge passes the square round `point`, which includes only its left and lower sides.
bool passes(const Edge& edge, GridPoint point) {
    const std::int64_t dx = edge.to.x - edge.from.x;
    const std::int64_t dy = edge.to.y - edge.from.y;
    const std::int64_t offset = 2 * orientation(edge.from, edge.to, point);
    return (std::abs(offset) < std::abs(dx) + std::abs(dy) || offset == dx - dy) && edge.box().contains(point);
}

/// floor(extent * part / whole + 1/2), exactly. The product needs 77 bits, but the remainder of a close estimate
/// is small, so arithmetic that wraps at 64 bits still finds it.
std::int32_t rounded_share(std::int32_t extent, std::int64_t part, std::int64_t whole) {
    auto share = static_cast<std::int64_t>(extent * (static_cast<double>(part) / static_cast<double>(whole)));
    const auto wrapping = [](std::int64_t value) { return static_cast<std::uint64_t>(value); };
    auto remainder = static_cast<std::int64_t>(2 * wrapping(extent) * wrapping(part) + wrapping(whole) -
                                               2 * wrapping(whole) * wrapping(share));
    for (; remainder < 0; remainder += 2 * whole) --share;
    for (; remainder >= 2 * whole; remainder -= 2 * whole) ++share;
    return static_cast<std::int32_t>(share);
}

GridPoint rounded_crossing(const Edge& a, const Edge& b) {
    const std::int64_t part = std::abs(orientation(b.from, b.to, a.from));
    const std::int64_t whole = part + std::abs(orientation(b.from, b.to, a.to));
    return {a.from.x + rounded_share(a.to.x - a.from.x, part, whole),
            a.from.y + rounded_share(a.to.y - a.from.y, part, whole)};
}

class SnapRounder {
public:
    explicit SnapRounder(const Rings& rings)
        : rings_(rings), is_junction_(rings.points.size()), limit_(max_crossings + rings.points.size()) {}

    Arrangement run() {
        const EdgeTree tree(rings_);
        std::vector<GridPoint> crossings;
        tree.for_each_pair(0, [&](const Edge& a, const Edge& b) {
            meet_start(a, b);
            meet_start(b, a);
            if (cross_properly(a, b)) crossings.push_back(rounded_crossing(a, b));
            if (crossings.size() > limit_) refuse();
            return true;
        });
        std::sort(crossings.begin(), crossings.end());
        crossings.erase(std::unique(crossings.begin(), crossings.end()), crossings.end());
        for (const GridPoint crossing : crossings) {
            tree.for_each_in({crossing, crossing}, [&](const Edge& edge) {
                if (passes(edge, crossing)) bend(edge, crossing);
            });
        }
        return rebuild();
    }

private:
    struct Bend {
        std::uint32_t edge;
        std::uint32_t progress;  ///< Grows along the edge.
        GridPoint point;
    };

    [[noreturn]] static void refuse() {
        throw TooComplex("edges cross more often than the limit of 4 million times; simplify or split the shape");
    }

    /// Each vertex starts exactly one edge, so testing starts alone reaches them all.
    void meet_start(const Edge& edge, const Edge& other) {
        if (other.from_index == edge.to_index || !passes(edge, other.from)) return;
        is_junction_[other.from_index] = true;
        if (orientation(edge.from, edge.to, other.from) < 0) near_misses_.push_back(other.from);
        bend(edge, other.from);
    }

    void bend(const Edge& edge, GridPoint point) {
        if (point == edge.from || point == edge.to) {
            is_junction_[point == edge.from ? edge.from_index : edge.to_index] = true;
            return;
        }
        const int progress = std::abs(point.x - edge.from.x) + std::abs(point.y - edge.from.y);
        bends_.push_back({edge.from_index, static_cast<std::uint32_t>(progress), point});
        if (bends_.size() > 3 * limit_) refuse();
    }

    Arrangement rebuild() {
        std::sort(bends_.begin(), bends_.end(), [](const Bend& a, const Bend& b) {
            return a.edge != b.edge ? a.edge < b.edge : a.progress < b.progress;
        });
        Arrangement result{.near_misses = std::move(near_misses_)};
        std::vector<GridPoint>& points = result.rings.points;
        points.reserve(rings_.points.size() + bends_.size());
        result.is_junction.resize(rings_.points.size() + bends_.size());
        auto bend = bends_.begin();
        std::uint32_t index = 0;
        for (const std::uint32_t end : rings_.ends) {
            for (; index < end; ++index) {
                if (is_junction_[index]) result.is_junction[points.size()] = true;
                points.push_back(rings_.points[index]);
                for (; bend != bends_.end() && bend->edge == index; ++bend) {
                    if (bend->point == points.back()) continue;
                    result.is_junction[points.size()] = true;
                    points.push_back(bend->point);
                }
            }
            result.rings.end_line();
        }
        return result;
    }

    const Rings& rings_;
    std::vector<bool> is_junction_;
    std::vector<Bend> bends_;
    std::vector<GridPoint> near_misses_;
    std::size_t limit_;
};

bool starts_on(const Edge& edge, const Edge& other) {
    return other.from_index != edge.to_index && orientation(edge.from, edge.to, other.from) == 0 &&
           edge.box().contains(other.from);
}

}  // namespace

Arrangement snap_round(const Rings& rings) { return SnapRounder(rings).run(); }

bool has_contact(const Rings& rings) {
    return !EdgeTree(rings).for_each_pair(
        0, [](const Edge& a, const Edge& b) { return !starts_on(a, b) && !starts_on(b, a) && !cross_properly(a, b); });
}

}  // namespace splinebake
