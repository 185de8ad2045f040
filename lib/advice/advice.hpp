#pragma once

#include "collide/volumes.hpp"
#include "enclosure/play_area.hpp"

// Warnings and notes about results that are valid, but unlikely to be what the designer meant.

namespace splinebake {

/// About the level as a whole, which lies within `box`.
void advise_on_level(const Plan& plan, const Layout& layout, const Solids& solids, const Box& box,
                     std::vector<Diagnostic>& advice);

/// About sweeps, slopes and floors. `tight_bends` has a place or none for each mould.
void advise_on_heights(const Plan& plan, const Layout& layout, const Solids& solids,
                       std::span<const std::optional<Vec3>> tight_bends, std::vector<Diagnostic>& advice);

/// Warns of the markers, pickups and triggers that an agent cannot get to from any spawn.
void advise_on_reach(const Plan& plan, const Layout& layout, const Solids& solids, const PlayArea& play_area,
                     double agent_radius, std::vector<Diagnostic>& diagnostics);

}  // namespace splinebake
