#include "bake/bake.hpp"

namespace splinebake {

bool colliders_are_alike(const BakedLevel& baked);
void apply_collider_mode(BakedLevel& baked, const BakeOptions& options);

}  // namespace splinebake
