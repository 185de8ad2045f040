#pragma once

#include <cstddef>
#include <optional>

namespace splinebake {

enum class Colliders { per_line, merged, convex, none, seamless };

/// How colliders and triggers are stored.
struct Storage {
    Colliders mode = Colliders::per_line;
    std::optional<std::size_t> collider_pieces, trigger_pieces;  ///< The most corners of a piece, if they are convex.

    bool unites() const { return mode == Colliders::merged || mode == Colliders::seamless; }
};

}  // namespace splinebake
