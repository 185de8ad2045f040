#pragma once

#include "console.hpp"

namespace splinebake::cli {

std::vector<batch::Job> plan(const Arguments& arguments);

/// Bakes or checks the jobs, and tells the user of each as it ends.
std::vector<batch::Outcome> build(std::span<const batch::Job> jobs, const Arguments& arguments, Console& console);

/// Writes the report and the depfile, where they are asked for. Throws FileError.
void write_reports(std::span<const batch::Outcome> outcomes, const Arguments& arguments);

/// Builds, and builds again whatever changes, until the program is stopped.
[[noreturn]] void watch(Arguments arguments, Console& console);

}  // namespace splinebake::cli
