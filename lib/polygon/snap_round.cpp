#include "polygon/snap_round.hpp"

#include <cstdlib>

#include "polygon/edge_tree.hpp"
#include "polygon/sort.hpp"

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
        const auto meet = [&](const Edge& a, const Edge& b, Meetings& found) {
            meet_start(a, b, found);
            meet_start(b, a, found);
            if (!cross_properly(a, b)) return true;
            found.crossings.push_back(rounded_crossing(a, b));
            if (++crossing_count_ > limit_) refuse();
            return true;
        };
        for (const Meetings& found : tree.gather_pairs<Meetings>(0, meet)) {
            crossings.insert(crossings.end(), found.crossings.begin(), found.crossings.end());
            adopt(found);
        }
        sort_by_key(crossings, sort_key);
        crossings.erase(std::unique(crossings.begin(), crossings.end()), crossings.end());

        constexpr std::size_t batch = 4096;
        std::vector<Meetings> batches(crossings.size() / batch + 1);
        parallel_ranges(crossings.size(), batch, [&](std::size_t first, std::size_t end) {
            for (const GridPoint crossing : std::span(crossings).subspan(first, end - first)) {
                tree.for_each_in({crossing, crossing}, [&](const Edge& edge) {
                    if (passes(edge, crossing)) bend(edge, crossing, batches[first / batch]);
                });
            }
        });
        for (const Meetings& found : batches) adopt(found);
        return rebuild();
    }

private:
    struct Bend {
        std::uint32_t edge;
        std::uint32_t progress;  ///< Grows along the edge.
        GridPoint point;
    };
    /// What one thread has found.
    struct Meetings {
        std::vector<GridPoint> crossings, near_misses;
        std::vector<std::uint32_t> junctions;
        std::vector<Bend> bends;
    };

    [[noreturn]] static void refuse() {
        throw TooComplex({"edges cross more often than the limit of 4 million times", "simplify or split the shape"});
    }

    /// Each vertex starts exactly one edge, so testing starts alone reaches them all.
    void meet_start(const Edge& edge, const Edge& other, Meetings& found) {
        if (other.from_index == edge.to_index || !passes(edge, other.from)) return;
        found.junctions.push_back(other.from_index);
        if (orientation(edge.from, edge.to, other.from) < 0) found.near_misses.push_back(other.from);
        bend(edge, other.from, found);
    }

    void bend(const Edge& edge, GridPoint point, Meetings& found) {
        if (point == edge.from || point == edge.to)
            return found.junctions.push_back(point == edge.from ? edge.from_index : edge.to_index);
        const int progress = std::abs(point.x - edge.from.x) + std::abs(point.y - edge.from.y);
        found.bends.push_back({edge.from_index, static_cast<std::uint32_t>(progress), point});
        if (++bend_count_ > 3 * limit_) refuse();
    }

    void adopt(const Meetings& found) {
        for (const std::uint32_t junction : found.junctions) is_junction_[junction] = true;
        bends_.insert(bends_.end(), found.bends.begin(), found.bends.end());
        near_misses_.insert(near_misses_.end(), found.near_misses.begin(), found.near_misses.end());
    }

    Arrangement rebuild() {
        sort_by_key(bends_, [](const Bend& bend) { return std::uint64_t{bend.edge} << 32 | bend.progress; });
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
    std::atomic<std::size_t> crossing_count_ = 0, bend_count_ = 0;
};

bool starts_on(const Edge& edge, const Edge& other) {
    return other.from_index != edge.to_index && orientation(edge.from, edge.to, other.from) == 0 &&
           edge.box().contains(other.from);
}

}  // namespace

Arrangement snap_round(const Rings& rings) { return SnapRounder(rings).run(); }

bool has_contact(const Rings& rings) {
    std::atomic<bool> found = false;
    EdgeTree(rings).gather_pairs<char>(0, [&](const Edge& a, const Edge& b, char& /*unused*/) {
        if (starts_on(a, b) || starts_on(b, a) || cross_properly(a, b)) found = true;
        return !found.load(std::memory_order_relaxed);
    });
    return found;
}

}  // namespace splinebake
