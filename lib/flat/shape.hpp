#pragma once

#include "enclosure/outline.hpp"
#include "scene/baked_level.hpp"

namespace splinebake::flat {

struct Circle {
    Vec2 centre;
    double radius = 0;
};

/// Of a shape whose `density` is in kilograms a square metre.
struct Mass {
    double kilograms = 0;
    Vec2 centre;
    double inertia = 0;  ///< About that centre.
};

/// Some colliders or triggers as one, seen from the front. A surface is the number of one of the plan's items.
struct Shape {
    Loops loops;                                            ///< As in an Outline.
    std::vector<std::vector<std::uint32_t>> edge_surfaces;  ///< For the edge that leaves each point.
    Loops convex;                                           ///< Pieces that Box2D and Matter accept.
    std::vector<std::uint32_t> convex_surfaces;
    std::optional<Circle> circle;  ///< If that is all it is.
    Mass mass;
};

/// Of the solids of some parts, with `origin` taken from all its points. Throws TooComplex.
Shape shape_of(const BakedLevel& baked, std::span<const std::uint32_t> parts, Vec2 origin);

/// `outline` is that of the level's play area. Throws TooComplex.
Shape shape_of_walls(const BakedLevel& baked, const Outline& outline, bool wants_convex);

}  // namespace splinebake::flat
