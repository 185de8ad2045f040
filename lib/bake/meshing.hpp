#pragma once

#include "bake/bake.hpp"

namespace splinebake {

/// Fills in the shapes and parts of a level, meshing each shape once however often it is placed.
void mesh_lines(BakedLevel& baked, const BakeOptions& options);

}  // namespace splinebake
