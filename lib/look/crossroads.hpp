#pragma once

#include "look/visual.hpp"
#include "shape/layout.hpp"

#include <map>
#include <set>

namespace splinebake {

/// For a part, the earlier ones that it has to be lifted above.
using Crossroads = std::map<std::size_t, std::set<std::size_t>>;

/// A solid sweep is not lifted as a rule, since it meets its neighbours flush. This finds where a level stretch of one
/// overlaps another solid's top at the same height.
Crossroads find_crossroads(const Plan& plan, const Layout& layout, const std::vector<Look>& looks);

}  // namespace splinebake
