#pragma once

#include <string>
#include <vector>

#include "collide/options.hpp"
#include "level/terms.hpp"
#include "scene/engines.hpp"

namespace splinebake {

struct BakeOptions {
    unsigned threads = 1;  ///< The result does not depend on it.

    bool check = true;
    bool require_enclosed = false;
    bool wants_play_area = false;    ///< Derive it even if no check needs it.
    bool shows_plan = false;         ///< An output holds the plan, so it matters if no one plan can show the level.
    bool wants_paint = true;         ///< False leaves out the render meshes, which no check needs.
    std::optional<double> snap;      ///< Metres. Given, it bridges gaps in a level that need not be enclosed, too.
    double agent_radius = 0;         ///< Metres; 0 looks for no pinch and no unreachable room.
    double max_step = 0;             ///< Metres a frame; 0 looks for no thin collider.
    std::vector<Vec2> spawns;        ///< Added to the level's own.
    std::vector<std::string> allow;  ///< Diagnostic codes to drop.

    Colliders colliders = Colliders::joined;
    std::size_t max_convex_vertices = 64;  ///< At least 3. Extruded, 64 stay under Unity's 255 faces.
    Engine engine = Engine::generic;
    bool merge_render = false;  ///< One render mesh for each material in each square of `chunk_size` metres.
    double chunk_size = 16;
    bool navmesh = false;  ///< Also mesh the places where a circle of `agent_radius` fits.
};

}  // namespace splinebake
