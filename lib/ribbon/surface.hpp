#pragma once

#include "ribbon/sheet.hpp"

namespace splinebake {

struct Uv {
    float u = 0, v = 0;
};

/// A sheet made to be seen. Its vertices are the outline's points, followed by copies of some of them: a closed line
/// needs two texture coordinates where it meets its own start.
struct Surface {
    Sheet sheet;
    std::vector<std::uint32_t> copies;  ///< The point that each further vertex repeats.
    std::vector<Uv> uvs;                ///< For each vertex, or none if nothing needs them.
    std::vector<float> heights;         ///< For each point, or empty when all are at z = 0.
    /// Repeats in a metre of side wall. With 0, a wall draws out the colour of the face's edge.
    double wall_scale = 1;
    bool has_walls = true;  ///< False if they are a mesh of their own.
    /// The way that u runs all over a surface that has a normal map, and neither heights nor walls.
    std::optional<Vec2> tangent;

    std::size_t vertex_count() const { return sheet.outline.points.size() + copies.size(); }
    std::uint32_t point_of(std::size_t vertex) const {
        const std::size_t points = sheet.outline.points.size();
        return vertex < points ? static_cast<std::uint32_t>(vertex) : copies[vertex - points];
    }
};

/// Maps u along the strips and v across them, from 0 on the left to 1 on the right. `tips` says where each point came
/// from; if it is empty, each point takes after the nearest place on the centre lines.
Surface map_along(Sheet sheet, std::span<const Strip> strips, std::span<const RibTip> tips);

inline Uv uv_at(Vec2 place) { return {static_cast<float>(place.x), static_cast<float>(place.y)}; }

/// Gives each vertex the UVs that its place leads to.
void map_through(const Transform& to_uv, Surface& surface);

/// Maps u to x and v to -y, for a fill. Heights follow the nearest place on the strips, if there are any.
Surface map_flat(Sheet sheet, std::span<const Strip> strips, double uv_length);

}  // namespace splinebake
