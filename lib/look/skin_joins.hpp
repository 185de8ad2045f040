#pragma once

#include "look/visual.hpp"
#include "shape/layout.hpp"

namespace splinebake {

/// Gives solids that touch and wear one skin a single outline, which the first of them shows. A skin's strips stop
/// wherever another solid takes the surface. Throws InputError past a limit.
std::vector<Refit> join_skins(const Plan& plan, const Layout& layout, const std::vector<Look>& looks);

}  // namespace splinebake
