#pragma once

#include "console.hpp"

namespace splinebake::cli {

Status run_bake(const Arguments& arguments, Console& console);
Status run_convert(const Arguments& arguments, Console& console);

}  // namespace splinebake::cli
