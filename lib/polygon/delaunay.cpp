#include "polygon/delaunay.hpp"

#include <numeric>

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
    return left_term + right_term < -1e-9 * (std::abs(left_term) + std::abs(right_term)) &&
           orientation(left, a, right) > 0 && orientation(right, b, left) > 0;
}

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

void flip_to_delaunay(std::span<const GridPoint> points, std::vector<Triangle>& triangles) {
    std::vector<std::uint32_t> twins = find_twins(points.size(), triangles);
    const auto link = [&](std::uint32_t side, std::uint32_t twin) {
        twins[side] = twin;
        if (twin != no_twin) twins[twin] = side;
    };
    std::vector<std::uint32_t> pending;
    std::size_t flips_left = 0;
    for (std::uint32_t seed = 0; seed < twins.size(); ++seed) {
        flips_left += flips_per_triangle / 3;
        if (twins[seed] > seed) continue;
        for (pending.assign(1, seed); !pending.empty() && flips_left > 0;) {
            const std::uint32_t side = pending.back();
            const std::uint32_t twin = twins[side];
            pending.pop_back();
            if (twin == no_twin) continue;
            const std::uint32_t to_side = next_side(next_side(side));
            const std::uint32_t to_twin = next_side(next_side(twin));
            const std::uint32_t left = start_of_side(triangles, to_side);
            const std::uint32_t right = start_of_side(triangles, to_twin);
            std::uint32_t& a = triangles[side / 3][side % 3];
            std::uint32_t& b = triangles[twin / 3][twin % 3];
            if (!should_flip(points[a], points[b], points[left], points[right])) continue;
            --flips_left;
            a = right;
            b = left;
            link(side, twins[to_twin]);
            link(twin, twins[to_side]);
            link(to_side, to_twin);
            // Sides beyond the seed have their turn later.
            for (const std::uint32_t outer : {side, next_side(side), twin, next_side(twin)}) {
                if (twins[outer] <= seed && outer <= seed) pending.push_back(outer);
            }
        }
    }
}

}  // namespace splinebake
