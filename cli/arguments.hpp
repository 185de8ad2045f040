#pragma once

#include "batch/job.hpp"

namespace splinebake::cli {

enum class Command { bake, convert };
enum class Verbosity { quiet, normal, verbose };

/// A command line, understood.
struct Arguments {
    Command command = Command::bake;
    std::vector<std::string> inputs;
    std::string output;
    JobOptions options;
    Verbosity verbosity = Verbosity::normal;
    unsigned jobs = 0;  ///< 0 uses every core.
};

/// Throws InputError, located in no file.
[[noreturn]] void refuse_usage(const std::string& message);

/// A path's suffix in lower case, dot included.
std::string suffix_of(const std::filesystem::path& path);

}  // namespace splinebake::cli
