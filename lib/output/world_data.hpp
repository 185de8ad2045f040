#pragma once

#include "enclosure/outline.hpp"
#include "scene/baked_level.hpp"
#include "splinebake/world.hpp"

namespace splinebake {

/// A door, or a trigger that does not move, as an outline file has it.
struct WorldThing {
    std::string name;
    std::string properties;  ///< A JSON object.
    Loops loops;
    double path_cost = 1;
};

struct WorldThings {
    std::vector<WorldThing> doors, zones;
};

/// What the runtime needs to answer queries about a level. `outline` is that of the level's play area.
runtime::WorldData world_data(const BakedLevel& baked, const Outline& outline);
/// The same with no routes, and no lines for `surface` to name. Throws TooComplex.
runtime::WorldData world_data(Outline outline, WorldThings things = {});

runtime::Route world_route(const Route& route);
/// Adds rings to a line's outline.
void add_outline(const Rings& rings, Grid grid, runtime::WallLine& line);

}  // namespace splinebake
