#pragma once

#include "polygon/grid.hpp"
#include "splinebake/world.hpp"
#include "support/random.hpp"

// Each lies in the square from (0, 0) to (12, 12).
namespace splinebake::test {

/// The world of an SVG or JSON level.
runtime::WorldData world_of_text(const std::string& level);
/// The data of a closed SVG path.
std::string random_blob_path(Random& random, Vec2 centre, double radius);
std::vector<runtime::Loop> loops_in_metres(const Rings& region, Grid grid, bool reversed);

/// A wavy rim round islands, rocks and loose walls, which overlap freely and leave gaps of every width.
std::string curved_arena_svg(Random& random, double tolerance);
runtime::WorldData curved_arena(Random& random, double tolerance);
/// Corners on a lattice, so that many lie on one line or circle, and gaps are exactly as wide as circles.
runtime::WorldData lattice_arena(Random& random);
/// Whole squares of a grid, each a loop by itself, so that they share corners and edges.
runtime::WorldData tiled_arena(Random& random);
/// Small triangles and long thin ones, in open space.
runtime::WorldData open_field(Random& random);

inline const std::vector<runtime::Loop>& loops_of(const runtime::WorldData& data) {
    return data.play_area.empty() ? data.walls : data.play_area;
}

}  // namespace splinebake::test
