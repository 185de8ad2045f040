#include "bake/baked_level.hpp"

namespace splinebake {

std::vector<Diagnostic> find_likely_mistakes(const BakedLevel& baked);

}  // namespace splinebake
