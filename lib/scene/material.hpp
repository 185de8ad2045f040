#pragma once

#include "level/level.hpp"

namespace splinebake::scene {

/// What a surface looks like.
struct Material {
    Color color;
    int texture = no_texture;
    bool is_invisible = false;  ///< That of colliders and triggers.
    TextureSampler sampler;
    SurfaceShading shading;
    std::optional<Color> swatch;  ///< One colour that stands for its texture in a plan.

    friend auto operator<=>(const Material&, const Material&) = default;
};

inline constexpr Material invisible{.is_invisible = true};

inline Material material_of(const SkinMaterial& skin) {
    return {.color = skin.color, .texture = skin.texture, .shading = skin.shading};
}

}  // namespace splinebake::scene
