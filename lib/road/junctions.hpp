#pragma once

#include "road/track.hpp"

namespace splinebake::road {

/// Two stretches of road that come near each other in plan. They may be of one track.
struct Encounter {
    std::uint32_t later = 0, earlier = 0;  ///< Tracks.
    Range on_later, on_earlier;
};

struct Junction : Encounter {
    Vec2 position;
    double step = 0;   ///< Roughly the most that the two differ in height, at the earlier's edge.
    double reach = 0;  ///< How far from that edge the later is eased.
    bool is_too_steep = false;
};

struct Junctions {
    std::vector<Junction> all;
    std::vector<Encounter> loops;  ///< Where a track passes itself, at any height.
};

/// The tracks are in painting order, and get their overruns. Throws TooComplex.
Junctions find_junctions(std::vector<Track>& tracks);

}  // namespace splinebake::road
