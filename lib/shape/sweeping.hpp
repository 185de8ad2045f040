#pragma once

#include "shape/layout.hpp"
#include "sweep/solid_builder.hpp"

namespace splinebake {

/// A line's stroke as tubes, ready to become a mesh or a collider.
struct Sweep {
    SweptSection section;
    Stance stance = Stance::square;
    LatticePlacement placement;
    std::vector<Tubes> runs;           ///< One for each subpath or dash.
    Box box;                           ///< Holds it all, in the mould's space.
    const ClipRegion* clip = nullptr;  ///< If one cuts it.

    std::optional<Vec3> tight_bend() const;
};

/// The most corners of a convex piece, if a collider is to be stored as those.
using PieceLimit = std::optional<std::size_t>;

/// Nothing if the figure is not swept, or is a dot, which has no direction to sweep along. Throws TooComplex.
std::optional<Sweep> sweep_of(const Mould& mould, const Figure& figure, PieceLimit pieces);

/// A line across a sweep, from its left edge through its middle to its right edge, in the mould's space.
struct Crosscut {
    double share = 0;  ///< Of the subpath's length.
    Vec3 left, centre, right;
};

struct Crosscuts {
    std::vector<Crosscut> cuts;  ///< If it is closed, the last is the first again.
    bool closed = false;
};

/// For each subpath of a figure that has a nib, as if it were swept, to within a centimetre.
std::vector<Crosscuts> crosscuts_of(const Mould& mould, const Figure& figure);

/// With its cuts made. u counts repeats of `uv_length`, or else metres.
TriangleMesh seen_mesh(const Sweep& sweep, std::optional<double> uv_length);

/// Roughly how many samples' worth a sweep is, whose flat stroke has so many.
double swept_work(const Course& course, const Figure& figure, double samples);

}  // namespace splinebake
