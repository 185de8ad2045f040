#include "image/bitmap.hpp"

#include <algorithm>
#include <cmath>

namespace splinebake {

Color Premultiplied::color() const {
    const auto channel = [](float share) {
        return static_cast<std::uint8_t>(std::floor(std::clamp(share, 0.0F, 1.0F) * 255 + 0.5F));
    };
    return alpha > 0 ? Color{channel(red / alpha), channel(green / alpha), channel(blue / alpha), channel(alpha)}
                     : Color{0, 0, 0, 0};
}

Premultiplied Bitmap::sample(Vec2 uv, TextureSampler sampler) const {
    struct Neighbours {
        int before, after;
        float share;
    };
    const auto along = [&](double place, int count) {
        place = std::isfinite(place) ? place : 0;
        place = (sampler.clamps ? std::clamp(place, 0.0, 1.0) : place - std::floor(place)) * count - 0.5;
        const double whole = std::floor(sampler.is_pixelated ? place + 0.5 : place);
        const auto index = [&](int any) {
            return sampler.clamps ? std::clamp(any, 0, count - 1) : (any + count) % count;
        };
        return Neighbours{index(static_cast<int>(whole)), index(static_cast<int>(whole) + 1),
                          sampler.is_pixelated ? 0 : static_cast<float>(place - whole)};
    };
    const Neighbours x = along(uv.x, width);
    const Neighbours y = along(uv.y, height);
    const auto in_row = [&](int row) {
        return Premultiplied::of(pixels[row * width + x.before]) * (1 - x.share) +
               Premultiplied::of(pixels[row * width + x.after]) * x.share;
    };
    return in_row(y.before) * (1 - y.share) + in_row(y.after) * y.share;
}

}  // namespace splinebake
