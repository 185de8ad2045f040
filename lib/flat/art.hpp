#pragma once

#include "flat/things.hpp"

namespace splinebake::flat {

/// Triangles of one material, in painting order.
struct Mesh {
    Material material;
    std::vector<Vec2> points;
    std::vector<Uv> uvs;  ///< For each point, if it has a texture.
    std::vector<Triangle> triangles;
};

/// What is seen of a line from the front. Copies of a prefab share one.
struct Drawing {
    std::string_view name;
    std::vector<Mesh> meshes;
    std::size_t uses = 0;
};

/// A drawing in its place.
struct Sprite {
    std::size_t drawing = 0;
    Transform to_level;
    int body = none;
    int pickup = none;  ///< Among the triggers.
    double parallax = 1;
    bool is_foreground = false;  ///< It hides the player.
};

struct Art {
    std::vector<Drawing> drawings;  ///< For each mould.
    std::vector<Sprite> sprites;    ///< From back to front.
    std::vector<int> textures;      ///< Those of the plan's that it uses, in rising order.

    std::size_t image_of(const Mesh& mesh) const {
        return static_cast<std::size_t>(std::ranges::lower_bound(textures, mesh.material.texture) - textures.begin());
    }
    std::size_t triangle_count() const;
};

Art art_of(const BakedLevel& baked, const Things& things);

}  // namespace splinebake::flat
