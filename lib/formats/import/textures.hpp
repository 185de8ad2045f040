#pragma once

#include "formats/import/files.hpp"
#include "level/level.hpp"

namespace splinebake::formats {

/// Reads the image that each line's `texture` setting names, once each, and adds it to the level and its sources.
void load_textures(Level& level, Files& files, Budget& budget);

}  // namespace splinebake::formats
