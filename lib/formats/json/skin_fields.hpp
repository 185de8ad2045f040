#pragma once

#include "formats/json/fields.hpp"

namespace splinebake::formats::json {

/// Reads one of "skins". Its images are read only if `from`, the file that holds it, is given.
TerrainSkin read_skin(Value value, const SourceFile* from, Import& reading);

}  // namespace splinebake::formats::json
