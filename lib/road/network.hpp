#pragma once

#include <set>

#include "road/junctions.hpp"
#include "road/leg.hpp"

namespace splinebake::road {

/// A part that meets another road, or itself.
struct Road {
    std::vector<const Track*> tracks;
    std::vector<const Junction*> junctions;  ///< Those at which it is the later.
    std::vector<const Track*> partners;      ///< All that it meets.
    std::vector<Leg> legs;
    bool is_changed = false;
};

/// Trims and eases each road in turn, in painting order. The roads are listed by their parts. Throws InputError past a
/// limit.
std::map<std::uint32_t, Road> fit_roads(std::span<const Track> tracks, const Junctions& junctions, const Paver& paver);

}  // namespace splinebake::road
