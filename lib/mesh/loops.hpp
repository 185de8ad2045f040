#pragma once

#include <functional>
#include <set>

#include "polygon/triangulate.hpp"

namespace splinebake {

/// Fills the faces of a mesh, each given as the edges round it. Unlike triangulate(), it takes outlines that rounding
/// has made touch or cross, and the triangles still fit their neighbours by index.
class LoopFiller {
public:
    using Side = std::pair<std::uint32_t, std::uint32_t>;

    /// The sides of all faces must be known before any is filled, so that no diagonal repeats one.
    void reserve(Side side) { taken_.insert(std::minmax(side.first, side.second)); }

    /// The face lies to the left of its sides, in the plane that `place_of` leads to. Sides that make no loop are left
    /// out. `add_middle` makes a new point amid others, as a last resort.
    std::vector<Triangle> fill(std::vector<Side> sides, const std::function<Vec2(std::uint32_t)>& place_of,
                               const std::function<std::uint32_t(std::span<const std::uint32_t>)>& add_middle);

private:
    std::set<Side> taken_;
};

}  // namespace splinebake
