#pragma once

#include "scene/baked_level.hpp"

namespace splinebake {

/// All colliders of a dynamic body together, in the space of its node.
struct Bulk {
    TriangleMesh mesh;
    double mass = 0;  ///< Kilograms, and more than 0.
    Vec3 centre;
    Vec3 inertia;  ///< About that centre, round each axis.
};

/// `frame` and `z` say where the node is.
Bulk bulk_of(const BakedLevel& baked, std::span<const std::size_t> parts, const Transform& frame, double z);

}  // namespace splinebake
