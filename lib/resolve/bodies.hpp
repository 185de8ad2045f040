#pragma once

#include "formats/text/warnings.hpp"
#include "plan/plan.hpp"
#include "resolve/routes.hpp"

namespace splinebake {

bool is_stated(const Motion& motion);

/// What a hinge, a route or the body round it makes of the type that is stated.
BodyType implied_type(const Motion& motion, BodyType inherited);

/// Finds which lines, groups and markers are bodies of their own, and their pivots, and checks the routes that they
/// name. What a group hands down to its lines is the group's alone.
void settle_motions(Level& level);

/// Lists those bodies in the plan, and tells its placements and the level's groups and markers which is theirs.
void add_bodies(Level& level, const RouteIndices& routes, Plan& plan);

}  // namespace splinebake
