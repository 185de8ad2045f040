#pragma once

#include "batch/job.hpp"

namespace splinebake::batch {

/// Runs jobs on up to `threads` threads. `report` is called for each, one call at a time and in the jobs' order.
std::vector<Outcome> run_all(std::span<const Job> jobs, JobOptions options, unsigned threads,
                             const std::function<void(const Outcome&)>& report);

}  // namespace splinebake::batch
