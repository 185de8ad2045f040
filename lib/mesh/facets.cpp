#include "mesh/facets.hpp"

#include "polygon/region.hpp"

namespace splinebake {
namespace {

std::vector<Box> boxes_of_facets(const std::vector<Facet>& facets) {
    std::vector<Box> boxes;
    boxes.reserve(facets.size());
    for (const Facet& facet : facets) boxes.push_back(facet.box());
    return boxes;
}

/// Rounding makes the edges of neighbours cross. United by halves, most of those are buried before they cross any more.
Rings united_range(const Rings& patches, std::size_t first, std::size_t end, double thinnest_hole, Grid grid) {
    constexpr std::size_t few_patches = 24;
    Rings rings;
    if (end - first <= few_patches) {
        for (std::size_t ring = first; ring < end; ++ring) rings.add_ring(patches[ring]);
    } else {
        rings = united_range(patches, first, (first + end) / 2, thinnest_hole, grid);
        rings.append(united_range(patches, (first + end) / 2, end, thinnest_hole, grid));
    }
    rings = polygon_boolean(rings, Inside::positive, grid);
    fill_thin_holes(rings, thinnest_hole, grid);
    return rings;
}

}  // namespace

Box Facet::box() const {
    Box box;
    for (const Vec3 corner : corners) box.add(corner.xy());
    return box;
}

double Facet::z_at(Vec2 place) const {
    const Vec3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
    return corners[0].z - dot(normal.xy(), place - corners[0].xy()) / normal.z;
}

double Facet::distance_to(Vec2 place) const {
    double distance = HUGE_VAL;
    for (std::size_t side = 0; side < 3; ++side) {
        const Vec2 from = corners[side].xy();
        const Vec2 to = corners[(side + 1) % 3].xy();
        if (cross(to - from, place - from) < 0)
            distance = std::min(distance, length(nearest_on_segment(place, from, to) - place));
    }
    return distance == HUGE_VAL ? 0 : distance;
}

std::vector<Vec3> Facet::heights_over(const Facet& other) const {
    std::vector<Vec3> polygon(corners.begin(), corners.end());
    for (Vec3& corner : polygon) corner.z -= other.z_at(corner.xy());
    return polygon;
}

void Facet::clip(std::vector<Vec3>& polygon, double margin) const {
    for (std::size_t side = 0; side < 3; ++side) {
        const Vec2 from = corners[side].xy();
        const Vec2 to = corners[(side + 1) % 3].xy();
        const Vec2 shift = margin == 0 ? Vec2{} : turned_left(normalized(from - to)) * margin;
        keep_left_of(from + shift, to + shift, polygon);
    }
    // The margins of a thin one meet far past its tip.
    if (margin > 0) keep_within(box().grown(margin), polygon);
}

void add_facets(const TriangleMesh& mesh, const Transform& transform, double rise, std::uint32_t owner,
                std::vector<Facet>& facets) {
    for (std::uint32_t index = 0; index < mesh.triangles.size(); ++index) {
        Facet facet{{}, owner, index};
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const Vec3 place = as_vec3(mesh.positions[mesh.triangles[index][corner]]);
            facet.corners[corner] = with_z(transform.point(place.xy()), place.z + rise);
        }
        const Vec3 normal = cross(facet.corners[1] - facet.corners[0], facet.corners[2] - facet.corners[0]);
        if (normal.z > least_top_rise * length(normal)) facets.push_back(facet);
    }
}

void keep_within(Heights heights, std::vector<Vec3>& polygon) {
    keep_where(polygon, [&](Vec3 point) { return point.z - heights.bottom; });
    keep_where(polygon, [&](Vec3 point) { return heights.top - point.z; });
}

void keep_within(const Box& box, std::vector<Vec3>& polygon) {
    keep_where(polygon, [&](Vec3 point) { return point.x - box.low.x; });
    keep_where(polygon, [&](Vec3 point) { return point.y - box.low.y; });
    keep_where(polygon, [&](Vec3 point) { return box.high.x - point.x; });
    keep_where(polygon, [&](Vec3 point) { return box.high.y - point.y; });
}

double mean_width(std::span<const Vec3> polygon) {
    double doubled_area = 0;
    double round = 0;
    for (std::size_t corner = 0; corner < polygon.size(); ++corner) {
        const Vec2 side = (polygon[(corner + 1) % polygon.size()] - polygon[corner]).xy();
        doubled_area += cross((polygon[corner] - polygon[0]).xy(), side);
        round += length(side);
    }
    return round > 0 ? doubled_area / round : 0;
}

void add_ring(std::span<const Vec3> polygon, const Transform& transform, Grid grid, Rings& rings) {
    for (const Vec3 corner : polygon) rings.add(grid.snap(transform.point(corner.xy())));
    rings.close_ring();
}

Rings united_patches(const Rings& patches, double thinnest_hole, Grid grid) {
    return united_range(patches, 0, patches.size(), thinnest_hole, grid);
}

Facets::Facets(std::vector<Facet> facets) : facets_(std::move(facets)), tree_(boxes_of_facets(facets_)) {
    for (const Facet& facet : facets_) {
        for (const Vec3 corner : facet.corners) heights_.add(Vec2{corner.z, 0});
    }
}

const Facet* Facets::top_at(Vec2 place, double reach) const {
    const Facet* best = nullptr;
    for_each_in(Box{place, place}.grown(reach), [&](const Facet& facet) {
        const double distance = facet.distance_to(place);
        if (distance > reach || (best != nullptr && distance == reach && facet.z_at(place) <= best->z_at(place)))
            return;
        best = &facet;
        reach = distance;
    });
    return best;
}

}  // namespace splinebake
