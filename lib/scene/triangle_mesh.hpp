#pragma once

#include "level/level.hpp"
#include "ribbon/surface.hpp"

namespace splinebake {

using Float3 = std::array<float, 3>;

/// A level's x, y and z in the axes of an output, where Y is up.
template <class Number>
std::array<Number, 3> oriented(Plane plane, Number x, Number y, Number z) {
    return plane == Plane::xy ? std::array{x, y, z} : std::array{x, z, 0 - y};
}

/// An indexed mesh in three dimensions. A collider has positions alone.
struct TriangleMesh {
    std::vector<Float3> positions;
    std::vector<Float3> normals;  ///< None, or one for each position; so are the UVs.
    std::vector<Uv> uvs;
    std::vector<Triangle> triangles;
};

/// A box in plan, and the z that it spans as `heights.low.x` to `heights.high.x`.
struct MeshBounds {
    Box plan, heights;
};

MeshBounds bounds(const TriangleMesh& mesh);

/// What a mesh covers when seen from the front. The sheet has no triangles, and its rings overlap where the mesh passes
/// over itself. The mesh's points must lie on a grid.
Sheet silhouette_of(const TriangleMesh& mesh);

}  // namespace splinebake
