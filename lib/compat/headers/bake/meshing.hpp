#include "bake/bake.hpp"

namespace splinebake {

void mesh_lines(BakedLevel& baked, const BakeOptions& options);

}  // namespace splinebake
