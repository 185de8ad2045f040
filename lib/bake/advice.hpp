#pragma once

#include "bake/baked_level.hpp"

namespace splinebake {

/// Warnings about results that are valid, but unlikely to be what the designer meant.
std::vector<Diagnostic> find_likely_mistakes(const BakedLevel& baked);

}  // namespace splinebake
