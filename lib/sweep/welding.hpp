#pragma once

#include "sweep/lattice.hpp"
#include "sweep/solid.hpp"

namespace splinebake {

/// Closed shells on one lattice, whose triangles each belong to something.
struct Patchwork {
    Grid grid;
    LatticeMesh mesh;
    std::vector<std::uint32_t> owners;  ///< For each triangle.

    /// Adds a mesh, which is moved and then raised. `own` has an owner for each of its triangles, or one for all.
    void add(const TriangleMesh& more, const Transform& transform, double rise, std::span<const std::uint32_t> own);
    /// A valid collider, with its triangles in the order of their owners, as `owners` then is.
    Solid finish();
};

/// How the rims of one owner are welded, in metres.
struct WeldRule {
    double slack = 0;      ///< Rims that are nearer than this are one.
    double depth = 0;      ///< Of its walls.
    std::size_t rank = 0;  ///< A rim moves to one of a lower rank.
};

/// Makes the tops of shells one surface where their rims run together. The walls there are joined to each other and
/// sunk, since a physics engine would trip a wheel on their upper edges.
void weld_tops(Patchwork& patchwork, const std::function<WeldRule(std::uint32_t owner)>& rule_of);

}  // namespace splinebake
