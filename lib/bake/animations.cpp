#include "bake/animations.hpp"

namespace splinebake {
namespace {

constexpr std::size_t max_animation_keys = 32'000'000;
/// Metres a second, where no time is given.
constexpr double default_speed = 1;

double round_trip(const Route& route) { return route.closed ? route.length : 2 * route.length; }

}  // namespace

Animator::Animator(const Level& level, std::span<const Route> routes) : level_(level), names_(route_names(level)) {
    for (const Route& route : routes) by_placed_.try_emplace(route.placed, &route);
}

const Route* Animator::route_of(const Body& body, int group) const {
    const std::optional<std::size_t> placed =
        body.is_own && !body.route.empty() ? names_.find_from(group, body.route) : std::nullopt;
    const auto route = placed ? by_placed_.find(*placed) : by_placed_.end();
    return route == by_placed_.end() ? nullptr : route->second;
}

double Animator::seconds_of(const Body& body, const Route& route) {
    return body.seconds.value_or(route.length > 0 ? round_trip(route) / default_speed : 1);
}

scene::Animation Animator::keys_along(const Route& route, double seconds, const Transform& parent, double parent_z) {
    const std::size_t count = route.points.size();
    if ((key_count_ += route.closed ? count : 2 * count) > max_animation_keys) {
        throw InputError(level_.lines[level_.placed[route.placed].line].location, "limit",
                         "the animations along \"" + route.name +
                             "\" pass the limit of 32 million keys; use a larger tolerance or fewer followers");
    }
    scene::Animation animation;
    const Transform to_parent = parent.inverse();
    const auto add = [&](std::size_t point, double share) {
        const auto time = static_cast<float>(share * seconds);
        // Times must rise, even as float32.
        if (!animation.seconds.empty() && time <= animation.seconds.back()) return;
        const Vec2 place = to_parent.point(route.points[point].xy());
        animation.seconds.push_back(time);
        animation.places.push_back({static_cast<float>(place.x), static_cast<float>(place.y),
                                    static_cast<float>(route.points[point].z - parent_z)});
    };
    const auto share_of = [&](std::size_t point) {
        return point == 0 ? 0 : route.distances[point] / round_trip(route);
    };
    for (std::size_t point = 0; point < count; ++point) add(point, share_of(point));
    for (std::size_t point = route.closed ? 1 : count; point-- > 0;) add(point, 1 - share_of(point));
    return animation;
}

}  // namespace splinebake
