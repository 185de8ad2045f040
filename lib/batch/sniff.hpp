#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace splinebake {

struct Sniffed {
    bool may_be_level = true;
    std::string source;       ///< The drawing that a JSON level replaces, relative to the level's folder.
    bool is_certain = false;  ///< It is JSON that could be read.
};

/// Tells levels from the other files in a folder: previews, outlines, reports, prefab libraries and JSON of any other
/// kind. A file that is unreadable or broken may be a level, so that its fault is reported rather than passed over.
Sniffed sniff(const std::filesystem::path& path);

/// Throws FileError if writing `output` would destroy one of the sources.
void refuse_to_overwrite(std::span<const std::filesystem::path> sources, const std::filesystem::path& output);
/// Throws FileError if a file that is about to be written is a level: most likely a file name was left out before it.
void refuse_to_replace_level(const std::filesystem::path& path);

}  // namespace splinebake
