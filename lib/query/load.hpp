#pragma once

#include "bake/bake.hpp"
#include "enclosure/outline.hpp"
#include "formats/read.hpp"
#include "splinebake/world.hpp"

namespace splinebake {

/// The outline of a source level, a baked glTF file or an outline file: the same from each. Throws InputError.
Outline load_outline(const std::filesystem::path& path, const ReadOptions& read, BakeOptions options,
                     std::vector<Diagnostic>& warnings);

runtime::World make_world(const Outline& outline);

}  // namespace splinebake
