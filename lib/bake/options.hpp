#pragma once

#include "level/level.hpp"
#include "scene/engines.hpp"

namespace splinebake {

enum class Colliders { per_line, merged, convex, none, seamless };

struct BakeOptions {
    unsigned threads = 1;  ///< The result does not depend on it.
    bool check = true;
    bool require_enclosed = false;
    bool wants_play_area = false;    ///< Derive it even if no check needs it.
    bool wants_paint = true;         ///< False leaves out the render meshes, which no check needs.
    std::optional<double> snap;      ///< Metres. Given, it bridges gaps in a level that need not be enclosed, too.
    double agent_radius = 0;         ///< Metres; 0 looks for no pinch and no unreachable room.
    double max_step = 0;             ///< Metres a frame; 0 looks for no thin collider.
    std::vector<Vec2> spawns;        ///< Added to the level's own.
    std::vector<std::string> allow;  ///< Diagnostic codes to drop.
    Colliders colliders = Colliders::per_line;
    std::size_t max_convex_vertices = 64;  ///< At least 3. Extruded, 64 stay under Unity's 255 faces.
    Engine engine = Engine::generic;
    bool merge_render = false;  ///< One render mesh for each material.
    Plane plane = Plane::xy;    ///< Where the level will lie, which decides how high its colliders reach.
    bool navmesh = false;       ///< Also mesh the places where a circle of `agent_radius` fits.

    bool unites_colliders() const { return colliders == Colliders::merged || colliders == Colliders::seamless; }
    bool wants_convex(bool is_trigger) const {
        const EngineProfile& profile = profile_of(engine);
        return colliders == Colliders::convex || profile.convex_colliders || (is_trigger && profile.convex_triggers);
    }
};

}  // namespace splinebake
