#include "bake/bake.hpp"

namespace splinebake {

void seal_and_check(BakedLevel& baked, const BakeOptions& options);

}  // namespace splinebake
