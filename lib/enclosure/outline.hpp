#pragma once

#include "enclosure/play_area.hpp"
#include "splinebake/world.hpp"

namespace splinebake {

using Loops = std::vector<std::vector<Vec2>>;

/// A level's loops as a game takes them, in metres. Free space lies to the right of every edge.
struct Outline {
    Loops walls;
    Loops play_area;
};

/// Metres. Box2D refuses a chain with an edge of 0.005 or less.
inline constexpr double shortest_outline_edge = 0.0055;

/// Gives each loop at least four points and no short edge. It widens a wall that is too thin for that.
Outline make_outline(const PlayArea& play_area);

std::vector<runtime::Loop> for_runtime(const Loops& loops);

}  // namespace splinebake
