#pragma once

#include <functional>

#include "polygon/triangulate.hpp"

// Side s of triangle t runs from corner s to the next, and is numbered 3 * t + s.
namespace splinebake {

inline constexpr std::uint32_t no_twin = 0xffffffff;

inline std::uint32_t next_side(std::uint32_t side) { return side % 3 == 2 ? side - 2 : side + 1; }
inline std::uint32_t start_of_side(const std::vector<Triangle>& triangles, std::uint32_t side) {
    return triangles[side / 3][side % 3];
}

/// For each side, the side of the neighbouring triangle that runs the other way, or no_twin on the boundary.
std::vector<std::uint32_t> find_twins(std::size_t point_count, const std::vector<Triangle>& triangles);

/// Flips inner edges for as long as prefers(a, b, left, right) wants the one from `a` to `b` to give way to one between
/// the apexes on its left and right. It is as exact, and as limited in work, as the next.
void flip_where(std::span<const GridPoint> points, std::vector<Triangle>& triangles,
                const std::function<bool(std::array<std::uint32_t, 4>)>& prefers);

/// Flips inner edges to widen thin triangles. Every flip is checked exactly, so the tiling stays valid even where
/// the work limit, which is linear, stops it short of a true Delaunay triangulation.
void flip_to_delaunay(std::span<const GridPoint> points, std::vector<Triangle>& triangles);

}  // namespace splinebake
