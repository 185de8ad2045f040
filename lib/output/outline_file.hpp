#pragma once

#include "enclosure/outline.hpp"
#include "scene/baked_level.hpp"

namespace splinebake {

/// A level's 2D data as JSON. `outline` is that of the level's play area.
std::string outline_file(const BakedLevel& baked, const Outline& outline);

}  // namespace splinebake
