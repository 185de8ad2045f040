#include "enclosure/floors.hpp"

namespace splinebake {
namespace {

std::vector<Box> boxes_of(const std::vector<Floors::Facet>& facets) {
    std::vector<Box> boxes(facets.size());
    std::ranges::transform(facets, boxes.begin(), &Floors::Facet::box);
    return boxes;
}

Vec2 nearest_in(const Floors::Facet& facet, Vec2 place) {
    std::optional<Vec2> nearest;
    for (std::size_t side = 0; side < 3; ++side) {
        const Vec2 from = facet.corners[side].xy();
        const Vec2 to = facet.corners[(side + 1) % 3].xy();
        const Vec2 point = nearest_on_segment(place, from, to);
        if (cross(to - from, place - from) < 0 && (!nearest || length(point - place) < length(*nearest - place)))
            nearest = point;
    }
    return nearest.value_or(place);
}

}  // namespace

Box Floors::Facet::box() const {
    Box box;
    for (const Vec3 corner : corners) box.add(corner.xy());
    return box;
}

double Floors::Facet::z_at(Vec2 place) const {
    const Vec3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
    return corners[0].z - dot(place - corners[0].xy(), normal.xy()) / normal.z;
}

Floors::Floors(std::vector<Wall> lines, std::vector<Facet> facets)
    : lines_(std::move(lines)), facets_(std::move(facets)), tree_(boxes_of(facets_)) {}

bool Floors::has_top(Vec2 place, double reach, Heights heights, std::optional<std::uint32_t> except) const {
    bool found = false;
    tree_.for_each_in(Box{place, place}.grown(reach), [&](std::size_t index) {
        const Facet& facet = facets_[index];
        const Vec2 point = nearest_in(facet, place);
        found = facet.floor != except && length(point - place) <= reach && heights.distance_to(facet.z_at(point)) == 0;
        return !found;
    });
    return found;
}

}  // namespace splinebake
