#pragma once

#include "level/level.hpp"

namespace splinebake::scene {

/// What a surface looks like.
struct Material {
    Color color;
    int texture = no_texture;
    bool is_invisible = false;  ///< That of colliders and triggers.

    friend auto operator<=>(const Material&, const Material&) = default;
};

inline constexpr Material invisible{.is_invisible = true};

}  // namespace splinebake::scene
