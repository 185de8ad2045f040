#pragma once

#include <span>

#include "level/level.hpp"
#include "plan/plan.hpp"

namespace splinebake {

/// A body's wish to be hinged to something.
struct Hinge {
    std::size_t body = 0;
    int group = no_group;  ///< From where the name is looked for.
    const Motion* motion = nullptr;
};

/// A JSON level has no ids, so where a label says as much, that is what `convert` must write.
void name_hinges_by_label(Level& level);

/// Finds what each is hinged to. Throws InputError for a name of no body, and for a cycle.
void add_hinges(const Level& level, std::span<const Hinge> hinges, Plan& plan);

}  // namespace splinebake
