#pragma once

#include "collide/collider.hpp"
#include "collide/grouping.hpp"
#include "enclosure/play_area.hpp"

namespace splinebake {

/// Unites colliders, drops them or splits them into convex pieces. Throws TooComplex.
Collision store(const Plan& plan, const Layout& layout, Solids solids, Grouping grouping,
                const std::optional<PlayArea>& play_area, const Storage& storage);

/// Convex pieces that tile a sheet.
std::vector<Sheet> convex_sheets(const Sheet& sheet, std::size_t max_vertices);

}  // namespace splinebake
