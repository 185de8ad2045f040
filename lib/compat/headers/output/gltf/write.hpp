#include "bake/baked_level.hpp"

namespace splinebake {

GltfCounts count_triangles(const BakedLevel& baked, const GltfOptions& options);
GltfCounts write_gltf(const BakedLevel& baked, const GltfOptions& options, const ByteSink& sink);

}  // namespace splinebake
