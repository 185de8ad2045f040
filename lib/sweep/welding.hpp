#pragma once

#include <functional>

#include "sweep/patchwork.hpp"

namespace splinebake {

/// How the rims of one owner are welded, in metres.
struct WeldRule {
    double slack = 0;      ///< Rims that are nearer than this are one.
    double depth = 0;      ///< Of its walls.
    std::size_t rank = 0;  ///< A rim moves to one of a lower rank.
};

/// Makes the tops of shells one surface where their rims run together. The walls there are joined to each other and
/// sunk, since a physics engine would trip a wheel on their upper edges.
void weld_tops(Patchwork& patchwork, const std::function<WeldRule(std::uint32_t owner)>& rule_of);

}  // namespace splinebake
