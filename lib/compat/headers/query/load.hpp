#include "bake/bake.hpp"
#include "enclosure/outline.hpp"
#include "formats/read.hpp"
#include "load/worlds.hpp"
#include "output/world_data.hpp"
#include "splinebake/world.hpp"

namespace splinebake {

Outline load_outline(const std::filesystem::path& path, const ReadOptions& read, BakeOptions options,
                     std::vector<Diagnostic>& warnings);
runtime::World make_world(const Outline& outline);

}  // namespace splinebake
