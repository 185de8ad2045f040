#pragma once

#include "enclosure/faces.hpp"
#include "enclosure/findings.hpp"

// The checks look at a level's plan. These functions decide what colliders at different heights mean in it.
namespace splinebake {

/// Metres. In a level that lies flat, a collider that rises less than this above the ground is a marking, not a wall.
inline constexpr double lowest_wall = 0.01;

/// The union of a level with no arena lines, without the contacts between walls that do not overlap in z.
/// Nothing if there is no such contact. `spawns` are in steps.
std::optional<Rings> union_by_height(const Footprints& footprints, std::span<const Vec2> spawns);

/// Warns where walls of the plan pass over each other.
void check_levels(const Footprints& footprints, Findings& findings);

}  // namespace splinebake
