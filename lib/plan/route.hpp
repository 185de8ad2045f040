#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "geometry/path.hpp"
#include "geometry/vec3.hpp"
#include "level/diagnostic.hpp"

namespace splinebake {

/// A line with the role `route`, or one subpath of it, in the level's own axes.
struct Route {
    /// A point where the route turns sharply, and the frame in which it arrives there.
    struct Corner {
        std::uint32_t point = 0;
        Vec3 tangent, up;
    };

    std::string name;  ///< The line's, with "_2" and so on if an earlier route has it.
    std::uint32_t item = 0;
    Location location;
    Subpath curve;  ///< As it is drawn.
    int group = -1;
    bool closed = false;
    double length = 0;
    std::vector<Vec3> points;         ///< At least one. A closed route does not repeat its first.
    std::vector<double> distances;    ///< For each point, along the true curve; the chords are a little shorter.
    std::vector<Vec3> tangents, ups;  ///< For each point, of unit length, as the route leaves it.
    std::vector<Corner> corners;      ///< In the order of their points.

    double round_trip() const { return closed ? length : 2 * length; }
};

}  // namespace splinebake
