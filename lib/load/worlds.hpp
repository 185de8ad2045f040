#pragma once

#include "bake/bake.hpp"
#include "load/levels.hpp"
#include "splinebake/world.hpp"

namespace splinebake {

/// The world of a source level, a baked glTF file, an outline file or a world file: the same from each. Throws
/// InputError.
runtime::WorldData load_world(const std::filesystem::path& path, const ReadOptions& read, BakeOptions options,
                              std::vector<Diagnostic>& warnings);

}  // namespace splinebake
