#include "polygon/delaunay.hpp"

#include <numeric>
#include <utility>

#include "threads/parallel.hpp"

namespace splinebake {
namespace {

constexpr std::size_t flips_per_triangle = 24;

/// Whether the edge from `a` to `b` should give way to one between the apexes on its left and right.
bool should_flip(GridPoint a, GridPoint b, GridPoint left, GridPoint right) {
    // The apexes' angles sum to more than half a turn when their cotangents sum to less than zero. The margin keeps
    // points that lie on one circle, as those of an arc do, from flipping to and fro on rounding error.
    const Vec2 left_a = as_vec2(a) - as_vec2(left);
    const Vec2 left_b = as_vec2(b) - as_vec2(left);
    const Vec2 right_a = as_vec2(a) - as_vec2(right);
    const Vec2 right_b = as_vec2(b) - as_vec2(right);
    const double left_term = dot(left_a, left_b) * cross(right_b, right_a);
    const double right_term = dot(right_a, right_b) * cross(left_a, left_b);
    return left_term + right_term < -1e-9 * (std::abs(left_term) + std::abs(right_term));
}

template <class Prefers>
class Flipper {
public:
    Flipper(std::span<const GridPoint> points, std::vector<Triangle>& triangles, std::vector<std::uint32_t>& twins,
            const Prefers& prefers)
        : prefers_(prefers), points_(points), triangles_(triangles), twins_(twins) {}

    void allow(std::size_t flips) { flips_left_ += flips; }

    /// Flips a side if that is better, and then the sides round it, as far as side `last`.
    void improve(std::uint32_t seed, std::uint32_t last) {
        for (pending_.assign(1, seed); !pending_.empty() && flips_left_ > 0;) {
            const std::uint32_t side = pending_.back();
            const std::uint32_t twin = twins_[side];
            pending_.pop_back();
            if (twin >= twins_.size()) continue;
            const std::uint32_t to_side = next_side(next_side(side));
            const std::uint32_t to_twin = next_side(next_side(twin));
            const std::uint32_t left = start_of_side(triangles_, to_side);
            const std::uint32_t right = start_of_side(triangles_, to_twin);
            std::uint32_t& a = triangles_[side / 3][side % 3];
            std::uint32_t& b = triangles_[twin / 3][twin % 3];
            if (!prefers_(std::array{a, b, left, right}) ||
                orientation(points_[left], points_[a], points_[right]) <= 0 ||
                orientation(points_[right], points_[b], points_[left]) <= 0)
                continue;
            --flips_left_;
            a = right;
            b = left;
            link(side, twins_[to_twin]);
            link(twin, twins_[to_side]);
            link(to_side, to_twin);
            for (const std::uint32_t outer : {side, next_side(side), twin, next_side(twin)}) {
                if (twins_[outer] <= last && outer <= last) pending_.push_back(outer);
            }
        }
    }

private:
    void link(std::uint32_t side, std::uint32_t twin) {
        twins_[side] = twin;
        if (twin < twins_.size()) twins_[twin] = side;
    }

    const Prefers& prefers_;
    std::span<const GridPoint> points_;
    std::vector<Triangle>& triangles_;
    std::vector<std::uint32_t>& twins_;
    std::vector<std::uint32_t> pending_;
    std::size_t flips_left_ = 0;
};
}  // namespace

std::vector<std::uint32_t> find_twins(std::size_t point_count, const std::vector<Triangle>& triangles) {
    const auto side_count = static_cast<std::uint32_t>(3 * triangles.size());
    const auto ends_of = [&](std::uint32_t side) -> std::pair<std::uint32_t, std::uint32_t> {
        return std::minmax({start_of_side(triangles, side), start_of_side(triangles, next_side(side))});
    };
    // Group the sides by their lower point; within a group, twins share their higher point.
    std::vector<std::uint32_t> places(point_count + 1);
    for (std::uint32_t side = 0; side < side_count; ++side) ++places[ends_of(side).first + 1];
    std::partial_sum(places.begin(), places.end(), places.begin());
    std::vector<std::uint32_t> grouped(side_count);
    for (std::uint32_t side = 0; side < side_count; ++side) grouped[places[ends_of(side).first]++] = side;

    std::vector<std::uint32_t> twins(side_count, no_twin);
    std::vector<std::uint32_t> latest_at(point_count, no_twin);
    for (const std::uint32_t side : grouped) {
        const auto [low, high] = ends_of(side);
        const std::uint32_t earlier = latest_at[high];
        latest_at[high] = side;
        if (earlier == no_twin || ends_of(earlier).first != low) continue;
        twins[side] = earlier;
        twins[earlier] = side;
    }
    return twins;
}

void flip_where(std::span<const GridPoint> points, std::vector<Triangle>& triangles,
                const std::function<bool(std::array<std::uint32_t, 4>)>& prefers) {
    std::vector<std::uint32_t> twins = find_twins(points.size(), triangles);
    Flipper flipper(points, triangles, twins, prefers);
    flipper.allow(4 * flips_per_triangle * triangles.size());
    for (std::uint32_t side = 0; side < twins.size(); ++side) flipper.improve(side, no_twin - 1);
}

void flip_to_delaunay(std::span<const GridPoint> points, std::vector<Triangle>& triangles) {
    const auto is_thin = [&](std::array<std::uint32_t, 4> quad) {
        return should_flip(points[quad[0]], points[quad[1]], points[quad[2]], points[quad[3]]);
    };
    std::vector<std::uint32_t> twins = find_twins(points.size(), triangles);
    // Blocks of triangles are improved apart from each other, and so on any threads. The sides between them come last.
    // Until then, each has the number of its seam for a twin, counted on from the last side.
    constexpr std::uint32_t block_sides = 3 * 16384;
    const auto side_count = static_cast<std::uint32_t>(twins.size());
    std::uint32_t seams = 0;
    for (std::uint32_t side = 0; side < side_count; ++side) {
        const std::uint32_t twin = twins[side];
        if (twin < side_count && twin / block_sides > side / block_sides)
            twins[side] = twins[twin] = side_count + seams++;
    }

    parallel_ranges(twins.size(), block_sides, [&](std::size_t first, std::size_t end) {
        Flipper flipper(points, triangles, twins, is_thin);
        for (auto seed = static_cast<std::uint32_t>(first); seed < end; ++seed) {
            flipper.allow(flips_per_triangle / 3);
            if (twins[seed] < seed) flipper.improve(seed, seed);
        }
    });
    if (seams == 0) return;
    std::vector<std::uint32_t> first_sides(seams, no_twin);
    for (std::uint32_t side = 0; side < side_count; ++side) {
        if (twins[side] < side_count || twins[side] == no_twin) continue;
        std::uint32_t& first = first_sides[twins[side] - side_count];
        if (first == no_twin) {
            first = side;
        } else {
            twins[side] = first;
            twins[first] = side;
        }
    }
    Flipper flipper(points, triangles, twins, is_thin);
    flipper.allow(flips_per_triangle / 3 * triangles.size());
    for (const std::uint32_t side : first_sides) flipper.improve(side, no_twin);
}

}  // namespace splinebake
