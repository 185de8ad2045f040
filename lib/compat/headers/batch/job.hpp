#include "bake/bake.hpp"
#include "formats/read.hpp"

namespace splinebake {

/// An empty path is not written.
struct Job {
    std::filesystem::path input;
    std::filesystem::path output;
    std::filesystem::path outline;
    std::filesystem::path preview;
};

struct Outcome {
    Job job;
    Status status = Status::done;
    bool was_up_to_date = false;
    std::vector<Diagnostic> diagnostics;
    std::optional<Summary> summary;
    std::vector<std::filesystem::path> sources;
    std::vector<std::filesystem::path> sought;
    Timings timings;
};

void record_failure(Outcome& outcome, const std::function<void()>& work);
Outcome run_job(const Job& job, const JobOptions& options);

}  // namespace splinebake
