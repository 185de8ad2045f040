#pragma once

#include "level/level.hpp"
#include "plan/route.hpp"

namespace splinebake {

/// For each placed line that is a route, the index of its first.
using RouteIndices = std::map<std::size_t, std::size_t>;

/// Throws InputError past a limit.
RouteIndices add_routes(const Level& level, std::vector<Route>& routes);

}  // namespace splinebake
