#pragma once

#include "formats/read.hpp"

// Levels whose files are on a disk.
namespace splinebake {

FileSource& disk_files();

/// The bytes of a file or of standard input. Throws InputError.
std::string read_bytes(const std::filesystem::path& path);

/// Reads an SVG or JSON level from a file, or from standard input for "-". Throws InputError.
Level read_level(const std::filesystem::path& path, const ReadOptions& options = {});

/// Reads a level from memory, and the files that it refers to from the disk.
Level parse_level(std::string bytes, const std::filesystem::path& path, const ReadOptions& options = {});

}  // namespace splinebake
