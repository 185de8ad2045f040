#pragma once

#include <filesystem>

#include "bake/bake.hpp"
#include "batch/summary.hpp"
#include "formats/read.hpp"

namespace splinebake {

/// Exit statuses, from best to worst.
enum class Status { done = 0, check_failed = 1, failed = 2 };

struct JobOptions {
    ReadOptions read;
    BakeOptions bake;
    GltfOptions gltf;
    bool strict = false;            ///< A warning fails the level.
    std::size_t max_triangles = 0;  ///< 0 is no budget.
    bool always_preview = false;    ///< Otherwise only a level that fails gets a preview.
    bool force = false;             ///< Bake even what is up to date.
    /// Stands for all the other options and the program's version. Empty turns off up-to-date checks.
    std::string fingerprint;
};

/// One level and the files to make of it. An empty path is not written.
struct Job {
    std::filesystem::path input;
    std::filesystem::path output;
    std::filesystem::path outline;
    std::filesystem::path preview;
};

/// Milliseconds.
struct Timings {
    double read = 0, bake = 0, write = 0;

    double total() const { return read + bake + write; }
};

struct Outcome {
    Job job;
    Status status = Status::done;
    bool was_up_to_date = false;
    std::vector<Diagnostic> diagnostics;
    std::optional<Summary> summary;              ///< None if the level could not be read or meshed.
    std::vector<std::filesystem::path> sources;  ///< The files that the level is made of, its own first.
    std::vector<std::filesystem::path> sought;   ///< Where files were looked for, found or not.
    Timings timings;
};

/// Calls `work`, and turns what it throws into an error in the outcome.
void record_failure(Outcome& outcome, const std::function<void()>& work);

/// Throws FileError if writing `output` would destroy one of the sources.
void refuse_to_overwrite(std::span<const std::filesystem::path> sources, const std::filesystem::path& output);

/// Reads, bakes, checks and writes one level. It does not throw: the outcome holds any error.
Outcome run_job(const Job& job, const JobOptions& options);

}  // namespace splinebake
