#pragma once

#include <array>
#include <span>
#include "geometry/vec3.hpp"
#include "polygon/triangulate.hpp"

namespace splinebake {

/// A point of a grid in three dimensions, in steps. float32 stores it exactly.
using LatticePoint = std::array<std::int32_t, 3>;

inline LatticePoint snap_to_lattice(Vec3 metres, Grid grid) {
    const GridPoint plan = grid.snap(metres.xy());
    return {plan.x, plan.y, grid.snap({metres.z, 0}).x};
}

inline Vec3 as_vec3(const LatticePoint& point) {
    return {static_cast<double>(point[0]), static_cast<double>(point[1]), static_cast<double>(point[2])};
}

/// The normal of a triangle, as long as twice its area. It is exact, since a double holds 53 bits.
inline Vec3 area_normal(const LatticePoint& a, const LatticePoint& b, const LatticePoint& c) {
    return cross(as_vec3(b) - as_vec3(a), as_vec3(c) - as_vec3(a));
}

struct LatticeMesh {
    std::vector<LatticePoint> points;
    std::vector<Triangle> triangles;
};

/// Exact, closed and outward-facing. It is empty if the points lie within about a step of one plane.
LatticeMesh convex_hull(std::span<const LatticePoint> points);

/// Moves points by a step or a few, until no two coincide and every triangle has an area.
void separate_points(LatticeMesh& mesh);

/// Keeps the points that the triangles use, in the order of first use.
template <class Point>
void drop_unused_points(std::vector<Point>& points, std::vector<Triangle>& triangles) {
    std::vector<Point> used;
    std::vector<std::uint32_t> numbers(points.size());
    for (Triangle& triangle : triangles) {
        for (std::uint32_t& corner : triangle) {
            if (numbers[corner] == 0) {
                used.push_back(points[corner]);
                numbers[corner] = static_cast<std::uint32_t>(used.size());
            }
            corner = numbers[corner] - 1;
        }
    }
    points = std::move(used);
}

/// Six times the volume that closed triangles hold, in cubic steps.
double signed_volume(std::span<const LatticePoint> points, std::span<const Triangle> triangles);

}  // namespace splinebake
