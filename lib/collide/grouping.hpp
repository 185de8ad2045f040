#pragma once

#include "collide/options.hpp"
#include "collide/volumes.hpp"

namespace splinebake {

/// Which static colliders become one.
struct Grouping {
    struct Group {
        std::vector<std::uint32_t> parts;  ///< In painting order.
        bool has_gaps = false;             ///< Some only come near the others.
    };

    std::vector<Group> prisms;            ///< In the order of their first parts.
    std::vector<std::uint32_t> likeness;  ///< For each part. Only those with the same number may be united.
    bool is_too_complex = false;          ///< Touches could not be looked for.
};

/// `snap` is the distance in metres within which colliders touch.
Grouping group_colliders(const Plan& plan, const Layout& layout, const Solids& solids, const Storage& storage,
                         double snap);

}  // namespace splinebake
