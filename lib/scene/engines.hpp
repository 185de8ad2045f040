#pragma once

#include <array>
#include <string_view>

namespace splinebake {

/// The importer that a level is made for.
enum class Engine { generic, godot, godot3, khr, unreal };

enum class PhysicsExtension { none, omi, khr };

/// All that an importer needs of a scene. docs/engines has a page for each.
struct EngineProfile {
    std::string_view name;
    bool plain_names = true;        ///< Only A-Z, a-z, 0-9, _ and -.
    bool unscaled_nodes = true;     ///< Physics importers mishandle a scaled collider, so scale goes into the vertices.
    bool convex_colliders = false;  ///< It would fill in a concave one.
    bool convex_triggers = false;   ///< A triangle mesh has no inside to sense with.
    PhysicsExtension physics = PhysicsExtension::none;  ///< With one, the pieces of a solid go under one body.
    std::string_view concave_suffix, convex_suffix;     ///< What makes a node a collider.
    /// What makes a mesh a piece of the collider of the mesh with the rest of its name. Then no mesh can be shared, and
    /// names must differ by more than their case.
    std::string_view piece_prefix;
    std::string_view navmesh_suffix = "_navmesh";  ///< Ends the name of the navigation mesh.

    constexpr bool pairs_by_name() const { return !piece_prefix.empty(); }
};

inline constexpr std::array engine_profiles{
    EngineProfile{.name = "generic", .plain_names = false, .unscaled_nodes = false},
    EngineProfile{
        .name = "godot", .convex_triggers = true, .physics = PhysicsExtension::omi, .navmesh_suffix = "-navmesh"},
    EngineProfile{
        .name = "godot3", .concave_suffix = "-colonly", .convex_suffix = "-convcolonly", .navmesh_suffix = "-navmesh"},
    EngineProfile{.name = "khr", .convex_triggers = true, .physics = PhysicsExtension::khr},
    EngineProfile{.name = "unreal", .convex_colliders = true, .convex_triggers = true, .piece_prefix = "UCX_"},
};

constexpr const EngineProfile& profile_of(Engine engine) { return engine_profiles[static_cast<std::size_t>(engine)]; }

}  // namespace splinebake
