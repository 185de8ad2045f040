#pragma once

#include "options.hpp"

namespace splinebake::cli {

/// An option with one of its values, from the command line or the configuration file.
struct Given {
    const Option* option;
    std::string value;
    Location location;  ///< In no file for the command line.
};

/// The options in a TOML file, with relative paths taken from the file's folder. Throws InputError and FileError.
std::vector<Given> read_config(const std::filesystem::path& path);

}  // namespace splinebake::cli
