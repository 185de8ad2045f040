#pragma once

#include <unordered_map>

#include "geometry/disjoint_sets.hpp"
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

/// A side of a triangle is numbered as the corner that it leaves: three for each triangle.
using Corner = std::uint32_t;
inline Corner next_corner(Corner corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }

/// Adds the point of the lattice that is nearest to a place, which is in steps.
std::uint32_t add_point(Vec3 steps, LatticeMesh& mesh);
DisjointSets shells_among(const LatticeMesh& mesh);
/// For each side, the one that runs back along it. `faults` gets the points of any edge that has not just two.
std::vector<Corner> twins_of(const std::vector<Triangle>& triangles, std::vector<std::uint32_t>& faults);
/// The corners that lie round one point.
DisjointSets fans_of(const std::vector<Corner>& twins);
/// `splits` has a new point for some edges, and perhaps for their parts in turn.
void split_edges(const std::unordered_map<std::uint64_t, std::uint32_t>& splits, Patchwork& patchwork);
/// Makes each of some points the first of its set. Triangles that lose a side go, as do two that lie back to back.
void merge_points(DisjointSets& same, std::span<const std::uint32_t> changed, Patchwork& patchwork);
/// Removes triangles whose tip is within `thinnest` steps of their base, and at least `shortest` from its ends. The
/// neighbour on that base is split at the tip instead. It does no two at one point, and returns false if it does none.
bool flip_slivers(const std::vector<Corner>& twins, double thinnest, double shortest, Patchwork& patchwork);

}  // namespace splinebake
