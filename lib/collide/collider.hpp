#pragma once

#include "collide/volumes.hpp"

namespace splinebake {

/// The triangles of a united collider that came from one part.
struct SurfaceRange {
    std::uint32_t part = 0;
    std::size_t first_triangle = 0, triangle_count = 0;
};

/// Several parts as one volume, in the level's space.
struct Union {
    Volume volume;
    std::vector<std::uint32_t> parts;
    std::vector<SurfaceRange> surfaces;  ///< For each of those, unless it is stored as convex pieces.
};

/// A level's colliders and triggers as they are stored.
struct Collision {
    Solids solids;
    std::vector<bool> is_stored;  ///< For each part: false if its solid is in a union, or is dropped.
    std::vector<Union> unions;
    bool are_joined = false;    ///< Each union is of parts that touch, and stands in the place of its first.
    bool has_unjoined = false;  ///< Some were too intricate to unite.
};

}  // namespace splinebake
