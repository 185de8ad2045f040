#pragma once

#include "level/diagnostic.hpp"
#include "polygon/grid.hpp"

namespace splinebake {

/// Calls work(), and turns a limit that it passes into an error at a line or an item.
template <class Named, class Work>
void blaming(const Named& line, Work work) {
    try {
        work();
    } catch (const TooComplex& error) {
        throw InputError(line.location, "limit", "in \"" + line.name + "\", " + error.message());
    }
}

}  // namespace splinebake
