#pragma once

#include "arguments.hpp"

namespace splinebake::cli {

using Option = Flag<Arguments>;

/// Those of the command line itself, and those that say how a level is baked.
const std::vector<Option>& all_options();

}  // namespace splinebake::cli
