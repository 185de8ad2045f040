#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <vector>

#include "geometry/transform.hpp"
#include "text/message.hpp"

namespace splinebake {

/// The largest grid coordinate. float32 holds every integer up to it, and cross products fit 64 bits with ease.
inline constexpr std::int32_t grid_limit = 1 << 24;

/// Ordered by x, then y: the order of every sweep, in which no edge is vertical.
struct GridPoint {
    std::int32_t x = 0;
    std::int32_t y = 0;

    friend auto operator<=>(GridPoint, GridPoint) = default;
};

/// A number that sorts as the point does.
inline std::uint64_t sort_key(GridPoint p) {
    return static_cast<std::uint64_t>(p.x + grid_limit) << 32 | static_cast<std::uint64_t>(p.y + grid_limit);
}

inline Vec2 as_vec2(GridPoint p) { return {static_cast<double>(p.x), static_cast<double>(p.y)}; }

/// Twice the triangle's area, exactly: positive if `c` lies to the left of the line from `a` to `b`.
inline std::int64_t orientation(GridPoint a, GridPoint b, GridPoint c) {
    return std::int64_t{b.x - a.x} * (c.y - a.y) - std::int64_t{b.y - a.y} * (c.x - a.x);
}

struct GridBox {
    GridPoint low, high;

    static GridBox around(GridPoint a, GridPoint b) {
        return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
    }
    /// Needs at least one point.
    static GridBox around(std::span<const GridPoint> points);

    GridBox joined(const GridBox& other) const { return {around(low, other.low).low, around(high, other.high).high}; }
    GridBox grown(std::int32_t margin) const {
        return {{low.x - margin, low.y - margin}, {high.x + margin, high.y + margin}};
    }
    bool overlaps(const GridBox& other) const {
        // One branch, not four: the outcome is close to random in a tree search.
        return ((other.high.x - low.x) | (high.x - other.low.x) | (other.high.y - low.y) | (high.y - other.low.y)) >= 0;
    }
    bool contains(GridPoint p) const { return overlaps({p, p}); }
    double squared_distance(Vec2 place) const {
        const Vec2 gap{std::max({low.x - place.x, place.x - high.x, 0.0}),
                       std::max({low.y - place.y, place.y - high.y, 0.0})};
        return dot(gap, gap);
    }
};

/// A lattice whose step is a power of two, so that float32 stores its points exactly.
class Grid {
public:
    Grid() = default;
    /// The finest grid for coordinates up to `reach` metres. It leaves as much again for bridges.
    static Grid reaching(double reach);

    double step() const { return step_; }
    Grid coarser(Grid other) const { return step_ >= other.step_ ? *this : other; }
    Vec2 metres(GridPoint p) const { return as_vec2(p) * step_; }
    Box metres(const GridBox& box) const { return {metres(box.low), metres(box.high)}; }
    Vec2 steps(Vec2 metres) const { return metres * per_metre_; }
    GridPoint snap(Vec2 metres) const { return nearest(steps(metres)); }

    /// Rounds a place given in steps, keeping it within the limit.
    static GridPoint nearest(Vec2 steps) { return {nearest(steps.x), nearest(steps.y)}; }

    friend bool operator==(Grid, Grid) = default;

private:
    static std::int32_t nearest(double steps) {
        // Shifting makes the number positive, so that the cast rounds down.
        constexpr double limit = grid_limit;
        return static_cast<std::int32_t>(std::clamp(steps, -limit, limit) + (limit + 0.5)) - grid_limit;
    }

    double step_ = 1;
    double per_metre_ = 1;
};

/// Closed rings, one after another. No point equals the one before it, and a ring does not repeat its first.
struct Rings {
    std::vector<GridPoint> points;
    std::vector<std::uint32_t> ends;

    std::size_t size() const { return ends.size(); }
    bool empty() const { return ends.empty(); }
    std::uint32_t begin_of(std::size_t ring) const { return ring == 0 ? 0 : ends[ring - 1]; }
    std::span<const GridPoint> operator[](std::size_t ring) const {
        return std::span(points).subspan(begin_of(ring), ends[ring] - begin_of(ring));
    }

    std::uint32_t ring_of(std::uint32_t point) const {
        return static_cast<std::uint32_t>(std::upper_bound(ends.begin(), ends.end(), point) - ends.begin());
    }

    /// Adds to the ring in progress, unless that would repeat a point.
    void add(GridPoint point) {
        if (points.size() == begin_of(size()) || points.back() != point) points.push_back(point);
    }
    /// Ends the ring in progress. One of fewer than three points encloses nothing and is dropped.
    void close_ring();
    /// Ends the points in progress as an open line, for an EdgeTree.
    void end_line() { ends.push_back(static_cast<std::uint32_t>(points.size())); }
    void add_ring(std::span<const GridPoint> ring, bool reversed = false);
    void append(const Rings& other, bool reversed = false);
    /// Adds an anticlockwise rectangle.
    void add_box(const GridBox& box);
};

/// In square steps; positive for an anticlockwise ring.
double signed_area(std::span<const GridPoint> ring);
double signed_area(const Rings& rings);
double perimeter(std::span<const GridPoint> ring);
/// In metres.
Box bounds(const Rings& rings, Grid grid);

/// Adds rings from one grid to rings on another, through a transform in metres. Insides stay inside under a mirror.
void add_moved(const Rings& source, Grid from, const Transform& transform, Grid to, Rings& target);

/// A shape past one of the limits that keep time and memory in bounds.
class TooComplex : public Refusal {
public:
    using Refusal::Refusal;
};

}  // namespace splinebake
