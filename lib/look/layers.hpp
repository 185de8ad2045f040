#pragma once

#include "look/crossroads.hpp"
#include "look/stacking.hpp"
#include "look/travels.hpp"

namespace splinebake {

/// Lifts each part above the earlier parts of other colours that it may overlap, and out of the planes of those of its
/// own. A path tracer shows faces that share a plane as black.
void assign_layers(const Plan& plan, const Layout& layout, const Travels& travels, const Crossroads& crossroads,
                   const Box& whole, Stack& stack);

}  // namespace splinebake
