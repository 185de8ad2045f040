#include "enclosure/touches.hpp"

namespace splinebake {

void for_each_touch(const Footprints& footprints, const EdgeTree& tree, double reach,
                    const std::function<void(const Touch&)>& visit) {
    std::vector<std::uint32_t> owners;
    owners.reserve(footprints.rings.points.size());
    for (std::uint32_t wall = 0; wall < footprints.walls.size(); ++wall)
        owners.insert(owners.end(), footprints.points_of(footprints.walls[wall]).size(), wall);

    tree.for_each_pair(static_cast<std::int32_t>(std::min<double>(reach, grid_limit)) + 1,
                       [&](const Edge& a, const Edge& b) {
                           Touch touch{owners[a.from_index], owners[b.from_index], {}, HUGE_VAL};
                           if (touch.one == touch.other) return true;
                           if (cross_properly(a, b)) {
                               visit({touch.one, touch.other, crossing_of(a, b).value_or(Vec2{})});
                               return true;
                           }
                           for (const auto& [point, edge] : {std::pair{a.from, &b}, {b.from, &a}}) {
                               const double gap = length(edge->nearest_to(as_vec2(point)) - as_vec2(point));
                               if (gap < touch.gap) touch = {touch.one, touch.other, as_vec2(point), gap};
                           }
                           if (touch.gap <= reach) visit(touch);
                           return true;
                       });
}

}  // namespace splinebake
