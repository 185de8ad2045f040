#pragma once

#include "formats/file_source.hpp"
#include "formats/options.hpp"

namespace splinebake {

/// Throws InputError, with no file in its location, if a flag or a rule makes no sense.
void validate(const ReadOptions& options);

/// Reads an SVG or JSON level from memory. `path` names it in messages, and is where its references to `files` start
/// from. Throws InputError.
Level parse_level(std::string bytes, const std::filesystem::path& path, const ReadOptions& options, FileSource& files);

}  // namespace splinebake
