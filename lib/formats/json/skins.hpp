#pragma once

#include "formats/json/source.hpp"

namespace splinebake::formats::json {

/// Lists the skins of a level, and gives each line the one that it names. An SVG has no `library` of its own.
void settle_skins(const Library* library, const SourceFile& level_file, Import& reading);

}  // namespace splinebake::formats::json
