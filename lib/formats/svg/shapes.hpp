#pragma once

#include "formats/svg/scene.hpp"

namespace splinebake::formats::svg {

/// The radius of a shape that is a circle, in its own space; 0 for any other.
double circle_radius(Scene& scene, const Frame& shape);

/// The middle of a shape in its own space, also if it has no size.
std::optional<Vec2> shape_centre(Scene& scene, const Frame& shape);

}  // namespace splinebake::formats::svg
