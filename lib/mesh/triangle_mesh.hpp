#pragma once

#include "level/terms.hpp"
#include "ribbon/surface.hpp"

namespace splinebake {

using Float3 = std::array<float, 3>;
/// A unit vector, and then 1 or -1 for the way that the image is wound round the normal.
using Tangent = std::array<float, 4>;

inline Vec3 as_vec3(const Float3& value) { return {value[0], value[1], value[2]}; }
inline Float3 as_float3(Vec3 value) {
    return {static_cast<float>(value.x), static_cast<float>(value.y), static_cast<float>(value.z)};
}

/// A level's x, y and z in the axes of an output, where Y is up.
template <class Number>
std::array<Number, 3> oriented(Plane plane, Number x, Number y, Number z) {
    return plane == Plane::xy ? std::array{x, y, z} : std::array{x, z, 0 - y};
}

/// An indexed mesh in three dimensions. A collider has positions alone.
struct TriangleMesh {
    std::vector<Float3> positions;
    std::vector<Float3> normals;  ///< One for each position, or none. With UVs, none means that all face the front.
    std::vector<Uv> uvs;          ///< Likewise one for each, or none; so are the tangents.
    std::vector<Triangle> triangles;
    std::vector<Tangent> tangents;
    std::vector<std::array<float, 4>> colors;  ///< Only a model may have them.
};

/// A box in plan, and the z that it spans as `heights.low.x` to `heights.high.x`.
struct MeshBounds {
    Box plan, heights;
};

MeshBounds bounds(const TriangleMesh& mesh);

void move_by(Vec3 shift, TriangleMesh& mesh);

/// Adds to `into` the normal and the UV that a triangle has at a place on it, as far as its mesh has those.
void add_blend(const TriangleMesh& mesh, const Triangle& triangle, Vec3 place, TriangleMesh& into);

/// What is left of a convex polygon where side(point), which must be linear, is not negative.
template <class Side>
void keep_where(std::vector<Vec3>& polygon, Side side) {
    if (std::ranges::all_of(polygon, [&](Vec3 point) { return side(point) >= 0; })) return;
    std::vector<Vec3> kept;
    Vec3 before = polygon.back();
    for (const Vec3 point : polygon) {
        if (side(before) * side(point) < 0)
            kept.push_back(lerp(before, point, side(before) / (side(before) - side(point))));
        if (side(point) >= 0) kept.push_back(point);
        before = point;
    }
    polygon = std::move(kept);
}

/// What is left of a convex polygon in space to the left of a line in plan.
void keep_left_of(Vec2 from, Vec2 to, std::vector<Vec3>& polygon);

/// Works out the tangents that a normal map needs, as glTF has them.
void add_tangents(TriangleMesh& mesh);

/// Also makes one of those that are alike. It keeps no tangents.
void drop_unused_vertices(TriangleMesh& mesh);

/// Some triangles of a mesh, with the vertices that they use, in the order of first use.
TriangleMesh part_of(const TriangleMesh& mesh, std::span<const Triangle> triangles);

/// What a mesh covers when seen from the front. The sheet has no triangles, and its rings may overlap where the mesh
/// passes over itself. The mesh's points must lie on a grid.
Sheet silhouette_of(const TriangleMesh& mesh);

}  // namespace splinebake
