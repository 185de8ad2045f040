
namespace splinebake {

std::string program_identity();

}  // namespace splinebake
