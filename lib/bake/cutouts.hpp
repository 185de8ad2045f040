#pragma once

#include "level/level.hpp"

namespace splinebake {

/// Takes each cut-out from the lines before it in its group, and leaves the cut-outs themselves unplaced.
Level with_cutouts(Level level, std::vector<Diagnostic>& diagnostics);

}  // namespace splinebake
