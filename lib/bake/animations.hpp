#pragma once

#include "bake/routes.hpp"
#include "level/line_names.hpp"
#include "scene/scene.hpp"

namespace splinebake {

/// Makes the animations of the bodies that follow routes.
class Animator {
public:
    Animator(const Level& level, std::span<const Route> routes);

    /// The route of a body in a group, or null.
    const Route* route_of(const Body& body, int group) const;
    /// For one lap, or there and back.
    static double seconds_of(const Body& body, const Route& route);
    /// The keys alone, in the space of a parent with that frame and z. Throws InputError past a limit.
    scene::Animation keys_along(const Route& route, double seconds, const Transform& parent, double parent_z);

private:
    const Level& level_;
    LineNames names_;
    std::map<std::size_t, const Route*> by_placed_;
    std::size_t key_count_ = 0;
};

}  // namespace splinebake
