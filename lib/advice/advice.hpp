#pragma once

#include "collide/volumes.hpp"

// Warnings and notes about results that are valid, but unlikely to be what the designer meant.

namespace splinebake {

/// About the level as a whole, which lies within `box`.
void advise_on_level(const Plan& plan, const Layout& layout, const Solids& solids, const Box& box,
                     std::vector<Diagnostic>& advice);

/// About sweeps, slopes and floors. `tight_bends` has a place or none for each mould.
void advise_on_heights(const Plan& plan, const Layout& layout, const Solids& solids,
                       std::span<const std::optional<Vec3>> tight_bends, std::vector<Diagnostic>& advice);

}  // namespace splinebake
