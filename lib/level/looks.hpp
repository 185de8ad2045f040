#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "geometry/transform.hpp"

// What lines look like, beyond their shape.
namespace splinebake {

/// sRGB with straight alpha.
struct Color {
    std::uint8_t red = 128, green = 128, blue = 128, alpha = 255;

    friend auto operator<=>(const Color&, const Color&) = default;
};

/// The colour that leaves a texture as it is.
inline constexpr Color no_tint{255, 255, 255};

inline constexpr int no_texture = -1;

struct Texture {
    std::string bytes;
    std::string media_type;
    bool has_alpha = false;
    int width = 0, height = 0;
};

/// How a texture is read.
struct TextureSampler {
    bool clamps = false;  ///< Its edge goes on for ever, and it does not repeat.
    bool is_pixelated = false;
    bool mirrors = false;  ///< Every other repeat is turned over.

    friend auto operator<=>(const TextureSampler&, const TextureSampler&) = default;
};

/// How a surface takes light.
struct SurfaceShading {
    int normal_texture = no_texture;
    Color emissive{0, 0, 0};
    double roughness = 1;
    double metallic = 0;
    std::optional<double> alpha_cutoff;  ///< What is less opaque is cut out, and the rest is solid.

    friend auto operator<=>(const SurfaceShading&, const SurfaceShading&) = default;
};

/// A model's material as its file has it, with all that a Material cannot say.
struct ModelMaterial {
    /// Stands in `json` for the index of each of `textures`, in turn.
    static constexpr char texture_mark = '\1';

    std::string name;
    std::string json;  ///< The members of its object, but for its name.
    std::vector<std::pair<int, TextureSampler>> textures;
    std::vector<std::string> extensions;
};

/// What a surface looks like.
struct Material {
    Color color;
    int texture = no_texture;
    bool is_invisible = false;  ///< That of colliders and triggers.
    TextureSampler sampler;
    SurfaceShading shading;
    std::optional<Color> swatch;                    ///< One colour that stands for its texture in a plan.
    std::shared_ptr<const ModelMaterial> original;  ///< If a glTF is to have that in place of the rest.

    bool is_mapped = false;  ///< A game is to give it a texture.

    bool needs_uvs() const {
        return is_mapped || texture != no_texture || shading.normal_texture != no_texture ||
               (original && !original->textures.empty());
    }

    friend auto operator<=>(const Material&, const Material&) = default;
};

inline const Material invisible{.is_invisible = true};

/// A gradient, a pattern or an image of an SVG.
struct PicturePaint {
    Color tint = no_tint;
    int texture = no_texture;  ///< None where it has come down to one colour.
    TextureSampler sampler;
    Transform to_uv;       ///< From the metres of the level or the prefab.
    bool is_tile = false;  ///< It is a pattern, which can cover a side wall too.
};

struct SkinMaterial {
    Color color = no_tint;
    int texture = no_texture;
    SurfaceShading shading;
    double size = 1;         ///< Metres that the image's width covers.
    double aspect = 1;       ///< The image's width over its height.
    bool has_holes = false;  ///< What is behind it shows through.
};

inline Material material_of(const SkinMaterial& skin) {
    return {
        .color = skin.color, .texture = skin.texture, .shading = skin.shading, .is_mapped = skin.texture == no_texture};
}

/// The strip along the stretches of an outline that face one way.
struct SkinEdge {
    double facing_from = 0, facing_span = 360;  ///< Degrees clockwise from +y.
    double width = 0;
    double offset = 0;  ///< Of the strip's middle, outwards from the outline.
    SkinMaterial material;
    std::optional<SkinMaterial> start, end;  ///< Beyond the left and the right end, with the image upright.
    std::optional<SkinMaterial> side;        ///< For the side walls, in place of the strip's.
};

inline constexpr int no_skin = -1;

struct TerrainSkin {
    std::string name;
    std::optional<SkinMaterial> fill;
    std::vector<SkinEdge> edges;  ///< The first that fits a stretch takes it.
    std::optional<SkinMaterial> outer_corner, inner_corner;
    std::string file;  ///< That holds it, from the level's folder.
    std::string json;  ///< As it is written, if that file is the level's own.
};

}  // namespace splinebake
