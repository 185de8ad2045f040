
namespace splinebake {

std::string preview_svg(const BakedLevel& baked);

}  // namespace splinebake
