#pragma once

#include <array>
#include <string_view>

namespace splinebake {

namespace scene {
struct Draft;

// Each adapts a finished scene, and has a file in engines/.
void adapt_to_godot(Draft& draft);
void adapt_to_godot3(Draft& draft);
void adapt_to_khr(Draft& draft);
void adapt_to_unreal(Draft& draft);
}  // namespace scene

/// The importer that a level is made for.
enum class Engine { generic, godot, godot3, khr, unreal, unity, bevy };

enum class PhysicsExtension { none, omi, khr };

/// All that an importer needs. docs/engines has a page for each.
struct EngineProfile {
    std::string_view name;
    void (*adapt)(scene::Draft& draft) = nullptr;
    bool plain_names = true;        ///< Only A-Z, a-z, 0-9, _ and -.
    bool unscaled_nodes = true;     ///< Physics importers mishandle a scaled collider, so scale goes into the vertices.
    bool convex_colliders = false;  ///< It would fill in a concave one.
    bool convex_triggers = false;   ///< A triangle mesh has no inside to sense with.
    PhysicsExtension physics = PhysicsExtension::none;
    /// It gives a collider to the mesh of the same name. Then no mesh can be shared, and names must differ by more
    /// than their case.
    bool pairs_by_name = false;
    bool reads_surfaces = false;  ///< Code of ours takes friction from a union's table of surfaces there.
};

inline constexpr std::array engine_profiles{
    EngineProfile{.name = "generic", .plain_names = false, .unscaled_nodes = false, .reads_surfaces = true},
    EngineProfile{.name = "godot",
                  .adapt = scene::adapt_to_godot,
                  .convex_triggers = true,
                  .physics = PhysicsExtension::omi,
                  .reads_surfaces = true},
    EngineProfile{.name = "godot3", .adapt = scene::adapt_to_godot3},
    EngineProfile{
        .name = "khr", .adapt = scene::adapt_to_khr, .convex_triggers = true, .physics = PhysicsExtension::khr},
    EngineProfile{.name = "unreal",
                  .adapt = scene::adapt_to_unreal,
                  .convex_colliders = true,
                  .convex_triggers = true,
                  .pairs_by_name = true},
    EngineProfile{.name = "unity", .convex_triggers = true, .reads_surfaces = true},
    EngineProfile{.name = "bevy", .convex_triggers = true},
};

constexpr const EngineProfile& profile_of(Engine engine) { return engine_profiles[static_cast<std::size_t>(engine)]; }

}  // namespace splinebake
