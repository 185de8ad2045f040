#pragma once

#include "collide/options.hpp"
#include "collide/volumes.hpp"

namespace splinebake {

/// Puts the lean of each scattered wall or floor, and the scale of a model's height, into its points, so that all later
/// stages see it where it is. Anything else has those on its node.
void lean_solids(const Plan& plan, const Layout& layout, const Storage& storage, Solids& solids);

}  // namespace splinebake
