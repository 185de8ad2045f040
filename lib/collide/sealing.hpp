#pragma once

#include "collide/grouping.hpp"
#include "enclosure/play_area.hpp"

namespace splinebake {

struct SealOptions {
    Storage storage;
    bool check = true;
    bool require_enclosed = false;
    bool wants_play_area = false;
    bool shows_plan = false;  ///< An output holds the plan.
    std::optional<double> snap;
    double agent_radius = 0, max_step = 0;
};

struct Sealed {
    Solids solids;
    std::optional<PlayArea> play_area;  ///< If it was wanted or needed.
    bool stores_bridges = false;        ///< The solids hold the bridges that the play area was derived with.
    std::vector<Diagnostic> diagnostics;
};

/// Bridges touching colliders, derives the play area and runs the checks, each only if something asks for it.
/// Throws TooComplex.
Sealed seal(const Plan& plan, const Layout& layout, Solids solids, const Grouping& grouping,
            const SealOptions& options);

}  // namespace splinebake
