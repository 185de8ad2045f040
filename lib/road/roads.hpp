#pragma once

#include "road/leg.hpp"

namespace splinebake::road {

struct Changes {
    std::vector<Remade> remade;
    std::vector<bool> is_dropped;  ///< For each part, or empty: it was scattered into the way.
};

/// Makes roads meet. The later of two is trimmed and eased, and what rides on either stops for the other. The plan's
/// routes, markers and scattered groups move with their roads. Throws InputError past a limit.
Changes join_roads(Plan& plan, const Layout& layout, const Paver& paver, std::vector<Diagnostic>& diagnostics);

}  // namespace splinebake::road
