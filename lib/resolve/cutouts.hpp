#pragma once

#include "level/level.hpp"
#include "plan/plan.hpp"

namespace splinebake {

/// One for each line that has the role and is placed.
std::vector<Cutout> cutouts_of(const Level& level);

/// Lists for each placement the cut-outs that may reach it, and takes the cut-outs themselves from the placements.
void assign_cutouts(Plan& plan);

/// Whether a cut-out removes a point of the level from one of the placed lines.
bool is_cut_out(const Level& level, std::size_t placed, Vec2 point);

}  // namespace splinebake
