#pragma once

#include "bake/bake.hpp"

namespace splinebake {

/// Bridges touching colliders, derives the play area and runs the checks, each only if something asks for it.
/// Throws TooComplex.
void seal_and_check(BakedLevel& baked, const BakeOptions& options);

}  // namespace splinebake
