#pragma once

#include "bake/baked_level.hpp"

namespace splinebake {

struct BakeOptions {
    unsigned threads = 1;  ///< The result does not depend on it.
};

/// Meshes a level. Throws InputError past a limit; all else that is worth saying is in the result's diagnostics.
BakedLevel bake(Level level, const BakeOptions& options = {});

}  // namespace splinebake
