
namespace splinebake {

struct Destinations {
    bool bakes = true;
    std::filesystem::path output;
    std::filesystem::path outline;
    std::filesystem::path preview_folder;
};

std::vector<Job> plan_jobs(std::span<const std::filesystem::path> inputs, const Destinations& destinations);

}  // namespace splinebake
