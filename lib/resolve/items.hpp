#pragma once

#include "formats/settings/overrides.hpp"
#include "plan/item.hpp"

namespace splinebake {

/// Applies every default. `skin` is the one that the line wears, or null.
Item item_of(Line line, Plane plane, const std::shared_ptr<const TerrainSkin>& skin = {});

/// The values that a line's item has, as settings, for a tool that shows them.
formats::Overrides values_in_force(const Line& line, const Item& item);

}  // namespace splinebake
