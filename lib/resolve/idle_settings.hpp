#pragma once

#include "formats/text/warnings.hpp"
#include "level/level.hpp"

namespace splinebake {

/// Marks on each line the settings that cannot act there, and warns of each that acts on nothing that it reaches.
/// Riders must not have their points yet.
void find_idle_settings(Level& level, formats::Warnings& warnings);

}  // namespace splinebake
