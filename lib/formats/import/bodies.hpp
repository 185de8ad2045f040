#pragma once

#include "formats/text/warnings.hpp"
#include "level/level.hpp"

namespace splinebake::formats {

/// What the settings in force say, inherited or not.
Body body_of(const Settings& settings);

/// Finds which lines, groups and markers are bodies of their own, and their pivots, and checks the routes that they
/// name. What a group hands down to its lines is the group's alone.
void settle_bodies(Level& level, Warnings& warnings);

}  // namespace splinebake::formats
