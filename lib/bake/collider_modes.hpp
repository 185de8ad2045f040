#pragma once

#include "bake/bake.hpp"

namespace splinebake {

/// Whether all colliders have one depth and one physics material, and so would merge into one.
bool colliders_are_alike(const BakedLevel& baked);

/// Merges colliders, drops them or cuts them into convex pieces, as the options ask. Throws TooComplex.
void apply_collider_mode(BakedLevel& baked, const BakeOptions& options);

}  // namespace splinebake
