#pragma once

#include "plan/plan.hpp"
#include "scene/scene.hpp"

namespace splinebake {

/// The keys that move a body along its route, in the space of a parent with that frame and z.
scene::Animation keys_along(const Route& route, const Body& body, const Transform& parent, double parent_z);

/// Throws InputError if the bodies of a level would need too many.
void check_key_count(const Plan& plan);

}  // namespace splinebake
