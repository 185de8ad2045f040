#pragma once

#include "polygon/edge_tree.hpp"
#include "polygon/region.hpp"

namespace splinebake {

/// The free space round and within a solid region. A bounded face is numbered as the hole that it fills.
class Faces {
public:
    static constexpr std::uint32_t outside = no_ring;
    static constexpr std::uint32_t solid = no_ring - 1;

    static bool is_bounded(std::uint32_t face) { return face < solid; }

    explicit Faces(Rings region);
    Faces(const Faces&) = delete;
    Faces& operator=(const Faces&) = delete;

    const Rings& region() const { return region_; }
    /// Built on first use.
    const EdgeTree& tree() const;
    bool is_hole(std::uint32_t ring) const { return ring_areas_[ring] < 0; }
    /// The face on the free side of a ring.
    std::uint32_t beside(std::uint32_t ring) const { return is_hole(ring) ? ring : parents_[ring]; }
    std::uint32_t beside(const Edge& edge) const { return beside(region_.ring_of(edge.from_index)); }
    /// The ring directly round this one, or no_ring.
    std::uint32_t parent(std::uint32_t ring) const { return parents_[ring]; }
    /// The ring that borders the outside and holds this one, or is this one.
    std::uint32_t outermost(std::uint32_t ring) const;
    /// 1 for a face within one wall, 2 for a face within a wall in such a face, and so on.
    int depth(std::uint32_t face) const { return depths_[face]; }
    /// In square steps.
    double area(std::uint32_t face) const { return face_areas_[face]; }
    /// Whether a face is on average narrower than `width` steps, as is a crack between two walls that touch.
    bool is_crack(std::uint32_t face, double width) const { return 2 * area(face) < width * perimeter(region_[face]); }

    /// The face at a point, or `solid`.
    std::uint32_t at(GridPoint point) const;
    /// The first free point, and its face, on a ray from within the solid. In steps.
    std::pair<Vec2, std::uint32_t> emerge(Vec2 start, Vec2 direction) const;
    /// A point in a bounded face.
    Vec2 inner_point(std::uint32_t face) const;

private:
    Rings region_;
    std::vector<std::uint32_t> parents_, outermost_;
    std::vector<double> ring_areas_, face_areas_;
    std::vector<int> depths_;
    mutable std::optional<EdgeTree> tree_;
};

}  // namespace splinebake
