#pragma once

#include "sweep/lattice.hpp"
#include "sweep/section.hpp"
#include "sweep/solid.hpp"
#include "sweep/tubes.hpp"

namespace splinebake {

/// Takes a sweep from the space in which it was shaped to the lattice on which it is stored. z is never scaled.
struct LatticePlacement {
    Transform transform;
    Grid grid;

    LatticePoint snap(Vec3 place) const { return snap_to_lattice(with_z(transform.point(place.xy()), place.z), grid); }
    bool is_mirrored() const { return transform.determinant() < 0; }
};

/// Gathers shells, and makes sure that together they are a valid collider as float32 stores it.
class SolidBuilder {
public:
    SolidBuilder(Grid grid, bool wants_pieces) : grid_(grid), wants_pieces_(wants_pieces) {}

    void add_sweep(const Tubes& tubes, const SweptSection& section, const Transform& transform);
    /// A sheet with a height for each point, from `bottom` to `top` above that.
    void add_slab(const Sheet& sheet, std::span<const float> heights, double bottom, double top);
    void add(const Solid& solid);
    void add_shell(const LatticeMesh& shell);
    /// The hull of some points, as one of the convex pieces alone.
    void add_piece(std::span<const LatticePoint> points);

    Solid finish();

private:
    void add_tube(const Tubes& tubes, const Tube& tube, const SweptSection& section, const LatticePlacement& placement);

    Grid grid_;
    bool wants_pieces_;
    LatticeMesh mesh_;
    std::vector<std::size_t> shell_ends_;  ///< In triangles.
    Solid solid_;
};

TriangleMesh in_metres(LatticeMesh mesh, Grid grid);

}  // namespace splinebake
