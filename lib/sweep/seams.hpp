#pragma once

#include <set>

#include "sweep/rims.hpp"

namespace splinebake {

/// Joins the rims that have both their ends in the same `places`, unless one of those is `barred`, and sinks the walls
/// under them. If that would leave an edge with more than two faces, it only bars the places there, and returns false.
bool join_seams(Rims& rims, DisjointSets& places, std::set<std::uint32_t>& barred);

}  // namespace splinebake
