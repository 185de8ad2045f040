#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "level/level.hpp"

// What an imported level records about its drawing.
namespace splinebake {

struct Provenance {
    std::filesystem::path drawing;  ///< Empty unless "source" names an SVG under the level's folder.
    std::string hash;               ///< Of the drawing as it was imported, if that is recorded.
};

/// The same on every machine, and whichever way lines end, since it is saved in levels.
std::string drawing_hash(std::string_view bytes);

/// Empty for a level that is missing or broken.
Provenance provenance_of(const std::filesystem::path& level);

/// Whether a level's text may record a hash. Far quicker than provenance_of().
bool may_have_provenance(std::string_view text);

/// Makes the drawing one of the level's sources, and warns if it has changed since the import.
void compare_with_drawing(const std::filesystem::path& path, Level& level);

/// Adds the record to the JSON of an import.
void record_provenance(const Provenance& provenance, std::string& json);

}  // namespace splinebake
