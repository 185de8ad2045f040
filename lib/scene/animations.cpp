#include "scene/animations.hpp"

namespace splinebake {
namespace {

constexpr std::size_t max_animation_keys = 32'000'000;
}  // namespace

void check_key_count(const Plan& plan) {
    std::size_t count = 0;
    for (const Body& body : plan.bodies) {
        if (!body.route) continue;
        const Route& route = plan.routes[*body.route];
        if ((count += route.points.size() * (route.closed ? 1 : 2)) <= max_animation_keys) continue;
        throw InputError(plan.items[route.item].location, "limit",
                         {"the animations along \"" + route.name + "\" pass the limit of 32 million keys",
                          "use a larger tolerance or fewer followers"});
    }
}

scene::Animation keys_along(const Route& route, const Body& body, const Transform& parent, double parent_z) {
    const std::size_t count = route.points.size();
    scene::Animation animation;
    const Transform to_parent = parent.inverse();
    const auto add = [&](std::size_t point, double share) {
        const auto time = static_cast<float>(share * body.seconds);
        // Times must rise, even as float32.
        if (!animation.seconds.empty() && time <= animation.seconds.back()) return;
        const Vec2 place = to_parent.point(route.points[point].xy());
        animation.seconds.push_back(time);
        animation.places.push_back({static_cast<float>(place.x), static_cast<float>(place.y),
                                    static_cast<float>(route.points[point].z - parent_z)});
    };
    const auto share_of = [&](std::size_t point) {
        return point == 0 ? 0 : route.distances[point] / route.round_trip();
    };
    for (std::size_t point = 0; point < count; ++point) add(point, share_of(point));
    for (std::size_t point = route.closed ? 1 : count; point-- > 0;) add(point, 1 - share_of(point));
    return animation;
}

}  // namespace splinebake
