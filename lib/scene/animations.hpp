#pragma once

#include "plan/plan.hpp"
#include "scene/scene.hpp"

namespace splinebake {

/// The keys that move a body along its route, in the space of a parent with that frame and z.
scene::Animation keys_along(const Route& route, const Body& body, const Transform& parent, double parent_z);

}  // namespace splinebake
