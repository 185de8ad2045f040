#pragma once

#include "batch/inputs.hpp"
#include "pipeline/flag_list.hpp"

namespace splinebake::cli {

enum class Verbosity { quiet, normal, verbose };
enum class Format { text, json, sarif, github };

/// A command line and its configuration file, understood.
struct Arguments {
    Command command = Command::bake;
    std::vector<std::string> words;  ///< As typed.
    std::vector<std::filesystem::path> inputs;
    batch::Destinations destinations;
    std::string model_suffix = model_format().added_suffix;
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
    bool follows = false;

    /// What -o says, or nothing.
    std::filesystem::path output() const {
        return destinations.contains(&model_format()) ? destinations.at(&model_format()) : "";
    }
};

}  // namespace splinebake::cli
