#pragma once

#include "look/stacking.hpp"

namespace splinebake {

/// Whether a part is a floor that others are cut into, and that needs no lift above another such.
bool is_ground(const Plan& plan, const Layout& layout, const Part& part, const Look& look);

/// Cuts from each static floor what an opaque thing that lies flat on it hides. No lift would keep two such faces from
/// flickering in a large level. Throws InputError past a limit.
std::vector<Refit> cut_inlays(const Plan& plan, const Layout& layout, const Stack& stack);

}  // namespace splinebake
