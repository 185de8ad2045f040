#pragma once

#include "geometry/vec2.hpp"
#include "text/numbers.hpp"

namespace splinebake {

/// Drops the noise of arithmetic from a figure that is meant to be read.
inline double to_micrometres(double metres) { return std::round(metres * 1e6) / 1e6 + 0.0; }
inline Vec2 to_micrometres(Vec2 metres) { return {to_micrometres(metres.x), to_micrometres(metres.y)}; }

inline constexpr int micrometre_decimals = 6;

/// Adds x and y, with a comma between them.
inline void append_point(Vec2 point, int decimals, std::string& text) {
    append_decimal(point.x, decimals, text);
    text += ',';
    append_decimal(point.y, decimals, text);
}

}  // namespace splinebake
