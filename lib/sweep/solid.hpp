#pragma once

#include "mesh/triangle_mesh.hpp"

namespace splinebake {

/// A collider that follows heights: closed shells on one lattice, which may overlap each other.
struct Solid {
    /// The flat end of a tube.
    struct End {
        std::vector<std::uint32_t> ring;  ///< Anticlockwise, seen from outside.
        std::size_t first_triangle = 0, triangle_count = 0;
    };

    TriangleMesh mesh;
    std::vector<End> ends;
    std::vector<TriangleMesh> pieces;  ///< Convex pieces that fill it and are stored in its place, or none.
    Grid grid;
    Box box;
    std::optional<Sheet> footprint;  ///< Once a check has needed it.

    bool empty() const { return mesh.triangles.empty(); }
};

/// What a solid covers when seen from the front, as a region on its own grid. Throws TooComplex.
Sheet footprint_of(const Solid& solid);

/// What lies of a solid within a region on its grid.
Solid cut_solid(const Solid& solid, const Rings& kept);

}  // namespace splinebake
