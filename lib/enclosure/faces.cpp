#include "enclosure/faces.hpp"

#include <numeric>

namespace splinebake {
Faces::Faces(Rings region) : region_(std::move(region)), parents_(ring_parents(region_)), depths_(region_.size()) {
    for (std::size_t ring = 0; ring < region_.size(); ++ring) ring_areas_.push_back(signed_area(region_[ring]));
    // A parent is larger than its child, so it comes first.
    std::vector<std::uint32_t> order(region_.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) {
        return std::abs(ring_areas_[a]) > std::abs(ring_areas_[b]);
    });
    face_areas_.resize(region_.size());
    outermost_.resize(region_.size());
    for (const std::uint32_t ring : order) {
        depths_[ring] = (parents_[ring] == no_ring ? 0 : depths_[parents_[ring]]) + (is_hole(ring) ? 1 : 0);
        outermost_[ring] = parents_[ring] == no_ring ? ring : outermost_[parents_[ring]];
        if (is_bounded(beside(ring))) face_areas_[beside(ring)] -= ring_areas_[ring];
    }
}

const EdgeTree& Faces::tree() const { return tree_ ? *tree_ : tree_.emplace(region_); }

std::uint32_t Faces::outermost(std::uint32_t ring) const { return outermost_[ring]; }

std::uint32_t Faces::at(GridPoint point) const {
    // Off the grid, the ray meets no vertex.
    const std::optional<EdgeTree::Hit> hit = tree().cast(as_vec2(point) + Vec2{0x1p-12, 0x1.6p-10}, {1, 0});
    if (!hit) return outside;
    return hit->edge.to.y > hit->edge.from.y ? solid : beside(region_.ring_of(hit->edge.from_index));
}

std::pair<Vec2, std::uint32_t> Faces::emerge(Vec2 start, Vec2 direction) const {
    if (const std::uint32_t face = at(Grid::nearest(start)); face != solid) return {start, face};
    const std::optional<EdgeTree::Hit> hit = tree().cast(start, direction);
    if (!hit) return {start, solid};
    const Vec2 outwards = turned_left(normalized(as_vec2(hit->edge.from) - as_vec2(hit->edge.to)));
    return {start + direction * hit->distance + outwards * 2, beside(region_.ring_of(hit->edge.from_index))};
}

Vec2 Faces::inner_point(std::uint32_t face) const {
    const std::span<const GridPoint> ring = region_[face];
    Vec2 start;
    Vec2 longest;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 along = as_vec2(ring[(i + 1) % ring.size()]) - as_vec2(ring[i]);
        if (dot(along, along) <= dot(longest, longest)) continue;
        longest = along;
        start = as_vec2(ring[i]) + along / 2;
    }
    const Vec2 inwards = -turned_left(normalized(longest));
    const std::optional<EdgeTree::Hit> far_side = tree().cast(start + inwards * 1e-3, inwards);
    return start + inwards * (far_side ? far_side->distance / 2 : 1);
}

}  // namespace splinebake
