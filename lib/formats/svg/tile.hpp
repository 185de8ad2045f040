#pragma once

#include "formats/svg/pictures.hpp"

namespace splinebake::formats::svg {

/// A tile is drawn as if it were a level of this scale, so that the usual tolerance is a tenth of a pixel.
inline constexpr double tile_pixels_a_metre = 100;

/// Draws the content of a pattern. Throws InputError.
Bitmap draw_tile(const Frame& pattern, int width, int height, Pictures& pictures);

/// How far a stroke may reach past its path.
inline double reach_of(const Stroke& stroke) {
    return stroke.width * (stroke.join == Join::miter ? std::max(1.0, std::min(stroke.miter_limit, 10.0) / 2) : 1);
}

}  // namespace splinebake::formats::svg
