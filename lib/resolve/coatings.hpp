#pragma once

#include "level/level.hpp"
#include "plan/item.hpp"

namespace splinebake {

/// What is seen of a line, in painting order. `stroke` is its seen figure, and `skin` may be null.
std::vector<Coating> coatings_of(const Line& line, const Figure& stroke,
                                 const std::shared_ptr<const TerrainSkin>& skin);

}  // namespace splinebake
