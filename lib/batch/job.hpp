#pragma once

#include <filesystem>

#include "bake/bake.hpp"
#include "batch/summary.hpp"
#include "formats/read.hpp"

namespace splinebake {

/// Exit statuses, from best to worst.
enum class Status { done = 0, check_failed = 1, failed = 2 };

/// All that decides what a level bakes to.
struct JobOptions {
    ReadOptions read;
    BakeOptions bake;
    GltfOptions gltf;
    bool strict = false;  ///< A warning fails the level.
};

struct Job {
    std::filesystem::path input;
    std::filesystem::path output;
};

/// Milliseconds.
struct Timings {
    double read = 0, bake = 0, write = 0;

    double total() const { return read + bake + write; }
};

struct Outcome {
    Job job;
    Status status = Status::done;
    std::vector<Diagnostic> diagnostics;
    std::optional<Summary> summary;  ///< None if the level could not be read or meshed.
    Timings timings;
};

/// Calls `work`, and turns what it throws into an error in the outcome.
void record_failure(Outcome& outcome, const std::function<void()>& work);

/// Throws FileError if writing `output` would destroy one of the level's own files.
void refuse_to_overwrite(const Level& level, const std::filesystem::path& output);

/// Reads, bakes and writes one level. It does not throw: the outcome holds any error.
Outcome run_job(const Job& job, const JobOptions& options);

}  // namespace splinebake
