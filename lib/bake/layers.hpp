#pragma once

#include "bake/baked_level.hpp"

namespace splinebake {

/// Lifts each part above the earlier parts of other colours that it may overlap.
void assign_layers(BakedLevel& baked);

}  // namespace splinebake
