#pragma once

#include "bake/bake.hpp"
#include "splinebake/world.hpp"

namespace splinebake {

/// Derives the play area again from the colliders in a .glb or .gltf that splinebake wrote. Throws InputError.
PlayArea play_area_of_baked_file(const std::string& bytes, const std::string& name, const BakeOptions& options);
/// The same, with its routes and the lines of its walls.
runtime::WorldData world_of_baked_file(const std::string& bytes, const std::string& name, const BakeOptions& options);

}  // namespace splinebake
