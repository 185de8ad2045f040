#pragma once

#include "collide/collider.hpp"

namespace splinebake {

/// Makes one collider of static floors that touch, whatever their depths and slopes, and of the unions that they are in
/// already. Where one lies flush on an earlier one, it has the surface. Throws TooComplex.
void join_floors(const Plan& plan, const Layout& layout, std::span<const std::uint32_t> likeness, Collision& collision);

}  // namespace splinebake
