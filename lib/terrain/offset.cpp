// Each edge moves parallel to itself, and drops out when it has shrunk to nothing, as in a straight skeleton. That
// removes the loops of tight bends, but not overlaps between distant parts. So a skin's strip is cut into pieces that
// turn too little to overlap themselves, and a bevel is checked exactly and narrowed wherever the check fails.
#include "terrain/offset.hpp"

#include <cstdint>
#include <functional>
#include <queue>

namespace splinebake {
namespace {

/// 1 + cos(155 degrees). Edges that meet more sharply would send their corner far away.
constexpr double least_opening = 0.094;
/// The longest mitre on the outside of a corner, in distances.
constexpr double longest_mitre = 2;

/// The front starts on the chain at time 0, and moves one metre in a unit of time.
class Wavefront {
public:
    Wavefront(const EdgeChain& chain, double side, const std::function<double(std::uint32_t)>& distance_of)
        : chain_(chain),
          side_(side),
          count_(static_cast<std::uint32_t>(chain.points.size())),
          edges_(static_cast<std::uint32_t>(chain.directions.size())) {
        corners_.reserve(count_);
        for (std::uint32_t point = 0; point < count_; ++point)
            corners_.push_back({chain.points[point], first_velocity(point), distance_of(point), point});
    }

    std::vector<OffsetPoint> run() {
        for (std::uint32_t edge = 0; edge < edges_; ++edge) schedule(edge);
        for (std::uint32_t left = edges_; !collapses_.empty() && (!is_closed() || left > 3);) {
            const auto [time, edge] = collapses_.top();
            collapses_.pop();
            if (!corners_[edge].has_lost_edge && time == collapse_time(edge) && merge(edge, std::max(time, 0.0)))
                --left;
        }
        std::vector<OffsetPoint> result(count_);
        for (std::uint32_t last = 0; last < count_; ++last) {
            const Corner& corner = corners_[last];
            if (corner.has_lost_edge) continue;
            for (std::uint32_t point = corner.other_end;; point = next(point)) {
                result[point] = {corner.at(corner.stop), corner.stop, corner.other_end != last};
                if (point == last) break;
            }
        }
        return result;
    }

private:
    /// A run of points that move as one. It is kept at its first point and at its last.
    struct Corner {
        Vec2 start, velocity;
        double stop = 0;
        std::uint32_t other_end = 0;
        bool has_lost_edge = false;  ///< The one that leaves this point.

        Vec2 at(double time) const { return start + velocity * time; }
    };

    bool is_closed() const { return edges_ == count_; }
    std::uint32_t next(std::uint32_t point) const { return point + 1 == count_ ? 0 : point + 1; }
    /// Past the edges if there is none.
    std::uint32_t edge_before(std::uint32_t point) const { return (point == 0 ? count_ : point) - 1; }
    Vec2 normal(Vec2 direction) const { return turned_left(direction) * side_; }

    Vec2 mitre(Vec2 from, Vec2 to) const {
        const double opening = 1 + dot(from, to);
        if (opening * longest_mitre * longest_mitre >= 2) return normal(from + to) / opening;
        const bool is_outside = cross(from, to) * side_ < 0;
        return normalized(is_outside ? from - to : to - from) *
               (is_outside ? longest_mitre : std::sqrt(2 / std::max(opening, least_opening)));
    }

    Vec2 first_velocity(std::uint32_t point) const {
        const std::span<const Vec2> directions = chain_.directions;
        const bool is_first = edge_before(point) >= edges_;
        if (!is_first && point < edges_) return mitre(directions[edge_before(point)], directions[point]);
        const Vec2 own = is_first ? directions.front() : directions.back();
        const Vec2 from = is_first ? chain_.before.value_or(own) : own;
        const Vec2 to = is_first ? own : chain_.after.value_or(own);
        const bool is_outside = cross(from, to) * side_ < 0;
        // Inside a corner, two chains overlap rather than meet.
        if (!is_outside && dot(from, to) < gentle_alignment) return normal(own);
        return dot(from, to) < -0.2 ? normal(own) + (is_first ? -own : own) : mitre(from, to);
    }

    double collapse_time(std::uint32_t edge) const {
        const Corner& from = corners_[edge];
        const Corner& to = corners_[next(edge)];
        const double shrinking = dot(from.velocity - to.velocity, chain_.directions[edge]);
        const double size = dot(to.start - from.start, chain_.directions[edge]);
        return shrinking > 0 && size < shrinking * std::min(from.stop, to.stop) ? size / shrinking : HUGE_VAL;
    }

    void schedule(std::uint32_t edge) {
        if (edge >= edges_) return;
        if (const double time = collapse_time(edge); time < HUGE_VAL) collapses_.emplace(time, edge);
    }

    bool merge(std::uint32_t edge, double time) {
        const Corner& from = corners_[edge];
        const Corner& to = corners_[next(edge)];
        const std::uint32_t first = from.other_end;
        const std::uint32_t last = to.other_end;
        const bool has_before = edge_before(first) < edges_;
        const bool has_after = last < edges_;
        Vec2 velocity;
        if (has_before || has_after) {
            const Vec2 before = chain_.directions[has_before ? edge_before(first) : last];
            const Vec2 after = has_after ? chain_.directions[last] : before;
            const bool has_turned_round = dot(before, after) < 0 && cross(before, after) * side_ < 0;
            if (1 + dot(before, after) < least_opening || has_turned_round) return false;
            velocity = normal(before + after) / (1 + dot(before, after));
        }
        const double stop = has_before || has_after ? std::min(from.stop, to.stop) : time;
        const Vec2 start = (from.at(time) + to.at(time)) / 2 - velocity * time;
        corners_[edge].has_lost_edge = true;
        corners_[first] = {start, velocity, stop, last, true};
        corners_[last] = {start, velocity, stop, first, false};
        schedule(edge_before(first));
        schedule(last);
        return true;
    }

    using Collapse = std::pair<double, std::uint32_t>;

    const EdgeChain& chain_;
    double side_;
    std::uint32_t count_, edges_;
    std::vector<Corner> corners_;
    std::priority_queue<Collapse, std::vector<Collapse>, std::greater<>> collapses_;
};

}  // namespace

std::vector<OffsetPoint> offset_chain(const EdgeChain& chain, double distance) {
    return Wavefront(chain, distance < 0 ? -1 : 1, [=](std::uint32_t /*point*/) { return std::abs(distance); }).run();
}

std::vector<OffsetPoint> offset_chain(const EdgeChain& chain, std::span<const double> distances) {
    return Wavefront(chain, 1, [=](std::uint32_t point) { return distances[point]; }).run();
}

}  // namespace splinebake
