#pragma once

#include "formats/import/import.hpp"

namespace splinebake::formats::json {

/// Adds all that a JSON level places to the level. Throws InputError.
void read(const SourceFile& file, Import& reading);

}  // namespace splinebake::formats::json
