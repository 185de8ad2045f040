#pragma once

#include <optional>
#include <span>

#include "polygon/packed_triangles.hpp"
#include "ribbon/stroker.hpp"

namespace splinebake {

/// A flat mesh on a grid. Its triangles have positive area and use the outline's points.
struct Sheet {
    Grid grid;
    Rings outline;
    PackedTriangles triangles;
    Box box;  ///< In metres.

    bool empty() const { return triangles.empty(); }
};

/// The rib and side that a point of a sheet came from.
struct RibTip {
    std::uint32_t strip = 0;
    std::uint32_t rib : 31 = 0;
    std::uint32_t is_left : 1 = 0;
};

Box bounds(std::span<const Strip> strips);

/// Meshes strips cell by cell, two triangles each, unless a cell is folded or flat on the grid. Distant parts of the
/// result can still overlap: they do not if the outline is a region. Fills `tips`, if given, for each point.
std::optional<Sheet> mesh_cells(std::span<const Strip> strips, Grid grid, std::vector<RibTip>* tips = nullptr);

/// Whether a sheet that mesh_cells() gave does not overlap or touch itself.
bool is_simple(const Sheet& sheet);
/// By whole steps of its grid.
void move_by(Vec2 shift, Sheet& sheet);

/// Meshes a region.
Sheet mesh_region(Rings region, Grid grid, Slivers slivers = Slivers::widened);

}  // namespace splinebake
