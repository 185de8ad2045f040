#include "level/level.hpp"
#include "ribbon/surface.hpp"

namespace splinebake {

using Finish = scene::Material;
using Paint = RenderMesh;

}  // namespace splinebake
