#pragma once

#include <optional>

#include "polygon/triangulate.hpp"

namespace splinebake {

/// The same for both directions.
inline std::uint64_t edge_key(std::uint32_t one, std::uint32_t other) {
    return std::uint64_t{std::min(one, other)} << 32 | std::max(one, other);
}

/// Splits a triangle until split_of(a, b) has no point for any edge, the longest edge first, and calls keep(triangle)
/// for each part. If both triangles beside an edge get the same answer, they still fit each other.
template <class Length, class Split, class Keep>
void subdivide(const Triangle& whole, Length length_of, Split split_of, Keep keep) {
    std::vector<Triangle> pending;
    for (Triangle triangle = whole;;) {
        std::optional<std::uint32_t> point;
        std::size_t chosen = 0;
        double longest = -1;
        for (std::size_t side = 0; side < 3; ++side) {
            const double size = length_of(triangle[side], triangle[(side + 1) % 3]);
            if (size <= longest) continue;
            if (const std::optional<std::uint32_t> own = split_of(triangle[side], triangle[(side + 1) % 3]))
                std::tie(point, chosen, longest) = std::tuple(own, side, size);
        }
        if (point) {
            pending.push_back({triangle[chosen], *point, triangle[(chosen + 2) % 3]});
            triangle = {*point, triangle[(chosen + 1) % 3], triangle[(chosen + 2) % 3]};
            continue;
        }
        keep(triangle);
        if (pending.empty()) return;
        triangle = pending.back();
        pending.pop_back();
    }
}

}  // namespace splinebake
