#pragma once

#include "arguments.hpp"

namespace splinebake::cli {

inline constexpr const char* default_config = "splinebake.toml";

/// Returns nothing once it has printed the help or the version. Throws InputError for bad usage.
std::optional<Arguments> parse_arguments(std::vector<std::string> words);

}  // namespace splinebake::cli
