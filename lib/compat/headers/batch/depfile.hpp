
namespace splinebake {

std::string depfile_text(std::span<const Outcome> outcomes, std::span<const std::filesystem::path> shared);

}  // namespace splinebake
