#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "level/looks.hpp"

namespace splinebake {

/// sRGB from 0 to 1, multiplied by its alpha, so that it can be mixed.
struct Premultiplied {
    float red = 0, green = 0, blue = 0, alpha = 0;

    static Premultiplied of(Color color) {
        const float share = color.alpha / (255.0F * 255.0F);
        return {color.red * share, color.green * share, color.blue * share, 255 * share};
    }
    Premultiplied operator*(float share) const { return {red * share, green * share, blue * share, alpha * share}; }
    Premultiplied operator+(const Premultiplied& other) const {
        return {red + other.red, green + other.green, blue + other.blue, alpha + other.alpha};
    }
    Color color() const;
};

/// Pixels, in rows from the top.
struct Bitmap {
    int width = 0, height = 0;
    std::vector<Color> pixels;

    Premultiplied sample(Vec2 uv, TextureSampler sampler) const;
};

/// Nothing if the PNG or JPEG is of a kind that cannot be read.
std::optional<Bitmap> decode_image(std::string_view bytes);

/// As a PNG, with the same bytes on every machine.
Texture encode_image(const Bitmap& bitmap);

}  // namespace splinebake
