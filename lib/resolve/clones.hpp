#pragma once

#include "plan/plan.hpp"

namespace splinebake {

/// Makes the groups of an SVG's clones that show one shape into placings of it, as a prefab's instances are.
void share_clones(Plan& plan);

}  // namespace splinebake
