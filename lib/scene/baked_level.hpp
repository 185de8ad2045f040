#pragma once

#include "collide/collider.hpp"
#include "collide/navigation.hpp"
#include "look/stacking.hpp"
#include "scene/engines.hpp"

namespace splinebake {

/// The results of all the stages of a bake. make_scene() arranges them for output.
struct BakedLevel {
    Plan plan;
    Layout layout;
    Stack stack;
    Collision collision;
    std::optional<PlayArea> play_area;  ///< If it was wanted or needed.
    std::optional<Navmesh> navmesh;     ///< If it was wanted.
    std::vector<Diagnostic> diagnostics;
    Box bounds;  ///< Round all meshes.
    Engine engine = Engine::generic;
    std::size_t max_convex_vertices = 0;
    std::optional<double> chunk_size;  ///< Of the squares within which what is seen is merged, if it is.
    bool is_sealed = false;            ///< The colliders hold the bridges that the play area was derived with.
    bool has_colliders = true;         ///< False if they were all dropped.
    bool has_convex_walls = false;

    const Item& item_of(std::size_t part) const { return layout.item_of(layout.parts[part]); }
    const Solids::Use& use_of(std::size_t part) const { return collision.solids.uses[part]; }
};

}  // namespace splinebake
