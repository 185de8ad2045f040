#include "scene/animations.hpp"

#include "plan/timetable.hpp"

namespace splinebake {

scene::Animation keys_along(const Route& route, const Body& body, const Transform& parent, double parent_z) {
    scene::Animation animation;
    const Transform to_parent = parent.inverse();
    for (const auto& [seconds, place] : timetable_of(body, route)) {
        animation.seconds.push_back(seconds);
        animation.places.push_back(as_float3(with_z(to_parent.point(place.xy()), place.z - parent_z)));
    }
    return animation;
}

}  // namespace splinebake
