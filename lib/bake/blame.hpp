#pragma once

#include <fmt/format.h>

#include "level/level.hpp"
#include "polygon/grid.hpp"

namespace splinebake {

/// Calls work(), and turns a limit that it passes into an error at the line.
template <class Work>
void blaming(const Line& line, Work work) {
    try {
        work();
    } catch (const TooComplex& error) {
        throw InputError(line.location, "limit", fmt::format("in \"{}\", ", line.name) + error.message());
    }
}

}  // namespace splinebake
