#include "output/world_data.hpp"

namespace splinebake {
namespace {

std::vector<runtime::Loop> for_runtime(const Loops& loops) {
    std::vector<runtime::Loop> result(loops.size());
    for (std::size_t i = 0; i < loops.size(); ++i) {
        for (const Vec2 point : loops[i]) result[i].push_back({point.x, point.y});
    }
    return result;
}

}  // namespace

runtime::WorldData world_data(const Outline& outline) {
    return {for_runtime(outline.walls), for_runtime(outline.play_area)};
}

}  // namespace splinebake
