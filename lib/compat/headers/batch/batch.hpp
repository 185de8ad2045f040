
namespace splinebake {

std::vector<Outcome> run_jobs(std::span<const Job> jobs, JobOptions options, unsigned threads,
                              const std::function<void(const Outcome&)>& report);

}  // namespace splinebake
