#pragma once

#include <cstddef>
#include <optional>

namespace splinebake {

enum class Colliders { joined, per_line, merged, convex, none, seamless };

/// How colliders and triggers are stored.
struct Storage {
    Colliders mode = Colliders::per_line;
    std::optional<std::size_t> collider_pieces, trigger_pieces;  ///< The most corners of a piece, if they are convex.

    bool reads_surfaces = true;  ///< Code of ours will take friction from a union's table of surfaces.

    /// Whether or not they touch.
    bool unites_all() const { return mode == Colliders::merged || mode == Colliders::seamless; }
    bool unites() const { return unites_all() || mode == Colliders::joined; }
};

}  // namespace splinebake
