#pragma once

#include <array>

#include "polygon/grid.hpp"

namespace splinebake {

/// Indices of three points, anticlockwise.
using Triangle = std::array<std::uint32_t, 3>;

/// Thin triangles do no harm where nothing is mapped on them and nothing rolls. In a large region they then stay.
enum class Slivers { widened, harmless };

/// Triangles that tile a region exactly, on its own points. Each has a positive area.
std::vector<Triangle> triangulate(const Rings& region, Slivers slivers = Slivers::widened);

}  // namespace splinebake
