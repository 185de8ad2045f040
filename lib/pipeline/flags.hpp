#pragma once

#include "pipeline/flag_list.hpp"
#include "pipeline/options.hpp"

namespace splinebake {

/// The flags that say how a level is read, checked and baked.
const std::vector<Flag<JobOptions>>& level_flags();

/// Applies one of them by its name, in any style. A flag with no value of its own takes "true" or "false".
/// Throws InputError.
void set_level_flag(std::string_view name, const std::string& value, JobOptions& options);

}  // namespace splinebake
