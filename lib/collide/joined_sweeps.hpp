#pragma once

#include "collide/collider.hpp"
#include "collide/options.hpp"

namespace splinebake {

/// Makes one collider of static sweeps whose ends fit each other exactly, with no face between them to catch a ball.
void join_sweeps(const Plan& plan, const Layout& layout, std::span<const std::uint32_t> likeness, Collision& collision);

}  // namespace splinebake
