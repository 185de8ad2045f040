#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <vector>

#include "batch/job.hpp"

namespace splinebake::batch {

/// The places named on a command line. With several levels, each is a folder that mirrors the inputs' tree. An empty
/// one stands for the place beside each input.
using Destinations = std::map<const OutputFormat*, std::filesystem::path>;

/// A job for each input file, and for each level under each input folder, in a stable order.
/// `model_suffix` says which kind of model to write where a place does not.
/// Throws InputError if two jobs would write one file, or one would write over another's input.
std::vector<Job> plan_jobs(std::span<const std::filesystem::path> inputs, const Destinations& destinations,
                           const std::string& model_suffix = model_format().added_suffix);

}  // namespace splinebake::batch
