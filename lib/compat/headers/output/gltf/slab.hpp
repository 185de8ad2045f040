#include "output/gltf/emitter.hpp"
#include "scene/geometry.hpp"

namespace splinebake {

using Slab = scene::Geometry;

}  // namespace splinebake
