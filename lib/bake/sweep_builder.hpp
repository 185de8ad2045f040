#pragma once

#include "bake/recipe.hpp"
#include "bake/shape_frame.hpp"
#include "sweep/solid_builder.hpp"

namespace splinebake {

/// A line's stroke as tubes, ready to become a mesh or a collider.
struct Sweep {
    SweptSection section;
    Stance stance = Stance::square;
    LatticePlacement placement;
    std::vector<Tubes> runs;  ///< One for each subpath or dash.
    Box box;                  ///< Holds it all, in the shape's space.
    double mean_stretch = 1;  ///< Of the placement.

    std::optional<Vec3> tight_bend() const;
};

enum class SweepUse { seen, solid };

/// Throws TooComplex.
Sweep sweep_line(const Line& line, const ShapeFrame& frame, const StrokeRecipe& stroke, SweepUse use);

/// u counts repeats of `uv_length`, or else metres.
TriangleMesh seen_mesh(const Sweep& sweep, std::optional<double> uv_length);

/// Roughly how many vertices a sweep has for each sample of its flat stroke, and how many more its tilt asks for.
struct SweepCost {
    double rails = 0, twist_samples = 0;
};

SweepCost sweep_cost(const Line& line, const StrokeRecipe& stroke, SweepUse use);

/// What a stroke's section covers at its widest, as [left, up] in the metres of its level or prefab.
Box section_box(const Line& line, const StrokeRecipe& stroke, SweepUse use, Plane plane);

}  // namespace splinebake
