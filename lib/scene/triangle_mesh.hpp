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

}  // namespace splinebake
