#pragma once

#include "collide/collider.hpp"
#include "collide/options.hpp"
#include "enclosure/play_area.hpp"

namespace splinebake {

/// Whether all walls would be united into one collider.
bool walls_become_one(const Plan& plan, const Layout& layout, const Solids& solids, const Storage& storage);

/// Unites colliders, drops them or splits them into convex pieces. Throws TooComplex.
Collision store(const Plan& plan, const Layout& layout, Solids solids, const std::optional<PlayArea>& play_area,
                const Storage& storage);

/// Convex pieces that tile a sheet.
std::vector<Sheet> convex_sheets(const Sheet& sheet, std::size_t max_vertices);

}  // namespace splinebake
