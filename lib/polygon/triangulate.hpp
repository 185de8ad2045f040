#pragma once

#include <array>

#include "polygon/grid.hpp"

namespace splinebake {

/// Indices of three points, anticlockwise.
using Triangle = std::array<std::uint32_t, 3>;

/// Triangles that tile a region exactly, on its own points. Each has a positive area, and slivers are avoided.
std::vector<Triangle> triangulate(const Rings& region);

}  // namespace splinebake
