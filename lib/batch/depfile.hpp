#pragma once

#include "batch/job.hpp"

namespace splinebake::batch {

/// Rules for Make and Ninja: each output with its level's files and `shared`, which all depend on.
/// Throws FileError for a path that one of the two would misread.
std::string depfile_text(std::span<const Outcome> outcomes, std::span<const std::filesystem::path> shared);

}  // namespace splinebake::batch
