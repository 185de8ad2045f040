#pragma once

#include "batch/sniff.hpp"
#include "batch/summary.hpp"
#include "load/levels.hpp"
#include "pipeline/outputs.hpp"

namespace splinebake {

/// Exit statuses, from best to worst.
enum class Status { done = 0, check_failed = 1, failed = 2 };

/// Milliseconds.
struct Timings {
    double read = 0, bake = 0, write = 0;

    double total() const { return read + bake + write; }
};

namespace batch {

struct Output {
    const OutputFormat* format;
    std::filesystem::path path;
    std::string suffix;  ///< Which kind of the format, in lower case.
};

/// One level and the files to make of it.
struct Job {
    std::filesystem::path input;
    std::vector<Output> outputs;

    /// Empty if the level is only checked.
    std::filesystem::path model() const;
};

struct Outcome {
    Job job;
    Status status = Status::done;
    bool was_up_to_date = false;
    std::vector<Diagnostic> diagnostics;
    std::optional<Summary> summary;              ///< None if the level could not be read or meshed.
    std::vector<std::filesystem::path> sources;  ///< The files that the level is made of, its own first.
    std::vector<std::filesystem::path> sought;   ///< Where files were looked for, found or not.
    std::vector<std::filesystem::path> missing;  ///< Where the files should be that the level does without.
    Timings timings;
};

/// Calls `work`, and turns what it throws into an error in the outcome.
void record_failure(Outcome& outcome, const std::function<void()>& work);

/// Reads, bakes, checks and writes one level. It does not throw: the outcome holds any error.
Outcome run(const Job& job, const JobOptions& options);

}  // namespace batch

}  // namespace splinebake
