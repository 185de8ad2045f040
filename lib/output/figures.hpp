#pragma once

#include "geometry/vec2.hpp"

namespace splinebake {

/// Drops the noise of arithmetic from a figure that is meant to be read.
inline double to_micrometres(double metres) { return std::round(metres * 1e6) / 1e6 + 0.0; }
inline Vec2 to_micrometres(Vec2 metres) { return {to_micrometres(metres.x), to_micrometres(metres.y)}; }

}  // namespace splinebake
