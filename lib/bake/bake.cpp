#include "bake/bake.hpp"

#include <utility>

#include "bake/advice.hpp"
#include "bake/layers.hpp"
#include "bake/meshing.hpp"

namespace splinebake {

BakedLevel bake(Level level, const BakeOptions& options) {
    BakedLevel baked{std::move(level)};
    baked.diagnostics = std::exchange(baked.level.warnings, {});
    mesh_lines(baked, options);
    assign_layers(baked);
    for (Diagnostic& warning : find_likely_mistakes(baked)) baked.diagnostics.push_back(std::move(warning));
    return baked;
}

}  // namespace splinebake
