#pragma once

#include <filesystem>
#include <string>

namespace splinebake {

struct Sniffed {
    bool may_be_level = true;
    std::string source;  ///< The drawing that a JSON level replaces, relative to the level's folder.
};

/// Tells levels from the other files in a folder: previews, outlines, reports, prefab libraries and JSON of any other
/// kind. A file that is unreadable or broken may be a level, so that its fault is reported rather than passed over.
Sniffed sniff(const std::filesystem::path& path);

}  // namespace splinebake
