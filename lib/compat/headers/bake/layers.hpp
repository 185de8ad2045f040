#include "bake/baked_level.hpp"

namespace splinebake {

void assign_layers(BakedLevel& baked);

}  // namespace splinebake
