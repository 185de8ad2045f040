#pragma once

#include <cstddef>
#include <optional>

#include "plan/item.hpp"

namespace splinebake {

enum class Colliders { joined, per_line, merged, convex, none, seamless };

/// How colliders and triggers are stored.
struct Storage {
    Colliders mode = Colliders::per_line;
    std::optional<std::size_t> collider_pieces, trigger_pieces;  ///< The most corners of a piece, if they are convex.

    std::size_t dynamic_pieces = 0;  ///< Likewise. No engine can move a triangle mesh.
    bool reads_surfaces = true;      ///< Code of ours will take friction from a union's table of surfaces.

    std::optional<std::size_t> pieces_of(const Item& item) const {
        return is_sensor(item.role) ? trigger_pieces : item.is_dynamic ? dynamic_pieces : collider_pieces;
    }

    /// Whether or not they touch.
    bool unites_all() const { return mode == Colliders::merged || mode == Colliders::seamless; }
    bool unites() const { return unites_all() || mode == Colliders::joined; }
};

}  // namespace splinebake
