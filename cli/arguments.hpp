#pragma once

#include "batch/inputs.hpp"

namespace splinebake::cli {

enum class Command { bake, check, query, convert, preview, edit };
enum class Verbosity { quiet, normal, verbose };
enum class Format { text, json, sarif, github };

/// A command line and its configuration file, understood.
struct Arguments {
    Command command = Command::bake;
    std::vector<std::string> words;  ///< As typed.
    std::vector<std::filesystem::path> inputs;
    Destinations destinations;
    JobOptions options;
    Verbosity verbosity = Verbosity::normal;
    Format format = Format::text;
    unsigned jobs = 1;
    bool watch = false;
    std::filesystem::path config;  ///< Empty if none was read.
    std::filesystem::path depfile;
    std::filesystem::path report;
    int port = 0;
    bool opens_browser = true;
};

/// Throws InputError, located in no file.
[[noreturn]] inline void refuse_usage(const std::string& message) { throw InputError({}, "usage", message); }

}  // namespace splinebake::cli
