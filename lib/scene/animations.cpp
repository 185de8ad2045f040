#include "scene/animations.hpp"

namespace splinebake {

scene::Animation keys_along(const Route& route, const Body& body, const Transform& parent, double parent_z) {
    const std::size_t count = route.points.size();
    scene::Animation animation;
    const Transform to_parent = parent.inverse();
    const double trip = route.round_trip();
    const auto add = [&](Vec3 place, double distance) {
        const auto time = static_cast<float>(trip > 0 ? distance / trip * body.seconds : distance);
        // Times must rise, even as float32.
        if (!animation.seconds.empty() && time <= animation.seconds.back()) return;
        animation.seconds.push_back(time);
        animation.places.push_back(as_float3(with_z(to_parent.point(place.xy()), place.z - parent_z)));
    };
    add(body.pivot, 0);
    const std::size_t stops = route.closed ? count : 2 * count - 2;
    for (std::size_t stop = 0; stop < 2 * stops; ++stop) {
        const std::size_t at = stop % stops;
        const std::size_t point = at < count ? at : stops - at;
        const double gone = (at < count ? route.distances[point] : trip - route.distances[point]) +
                            (stop < stops ? 0 : trip) - body.start;
        if (gone > trip * 1e-7 && gone < trip * (1 - 1e-6)) add(route.points[point] + body.offset, gone);
    }
    add(body.pivot, trip > 0 ? trip : body.seconds);
    return animation;
}

}  // namespace splinebake
