#pragma once

#include "look/visual.hpp"
#include "shape/layout.hpp"

namespace splinebake {

/// Within a group that is faded as a whole, cuts from each flat visual what an opaque one covers later, so that the two
/// do not show through each other.
void hide_within_veils(const Plan& plan, const Layout& layout, std::vector<Look>& looks);

}  // namespace splinebake
