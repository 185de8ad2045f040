#include "batch/batch.hpp"

#include <mutex>

#include "threads/parallel.hpp"

namespace splinebake::batch {

std::vector<Outcome> run_all(std::span<const Job> jobs, JobOptions options, unsigned threads,
                             const std::function<void(const Outcome&)>& report) {
    options.bake.threads =
        static_cast<unsigned>(std::max<std::size_t>(1, threads / std::max<std::size_t>(1, jobs.size())));
    std::vector<Outcome> outcomes(jobs.size());
    std::vector<bool> is_finished(jobs.size());
    std::size_t reported = 0;
    std::mutex reporting;
    parallel_for(jobs.size(), threads, [&](std::size_t index) {
        outcomes[index] = run(jobs[index], options);
        const std::lock_guard<std::mutex> lock(reporting);
        is_finished[index] = true;
        while (reported < jobs.size() && is_finished[reported]) report(outcomes[reported++]);
    });
    return outcomes;
}

}  // namespace splinebake::batch
