#include "enclosure/footprints.hpp"

#include <set>

namespace splinebake {

bool Footprints::has(Role role) const {
    return std::any_of(walls.begin(), walls.end(), [role](const Wall& wall) { return wall.role == role; });
}

Rings Footprints::rings_of(const Wall& wall) const {
    Rings own;
    for (std::uint32_t ring = wall.first_ring; ring < wall.end_ring; ++ring) own.add_ring(rings[ring]);
    return own;
}

std::span<const GridPoint> Footprints::points_of(const Wall& wall) const {
    const std::uint32_t first = rings.begin_of(wall.first_ring);
    return std::span(rings.points).subspan(first, rings.begin_of(wall.end_ring) - first);
}

std::uint32_t Footprints::wall_of_point(std::uint32_t point) const {
    const std::uint32_t ring = rings.ring_of(point);
    const auto ends_before = [ring](const Wall& wall) { return wall.end_ring <= ring; };
    return static_cast<std::uint32_t>(std::partition_point(walls.begin(), walls.end(), ends_before) - walls.begin());
}

const EdgeTree& Owners::tree() { return tree_ ? *tree_ : tree_.emplace(footprints_.rings); }

std::set<std::uint32_t> Owners::all_over(GridPoint point) {
    std::set<std::uint32_t> crossed_oddly;
    tree().for_each_in({point, {grid_limit, point.y}}, [&](const Edge& edge) {
        if (winding_share(edge, point) == 0) return;
        const auto [wall, is_new] = crossed_oddly.insert(footprints_.wall_of_point(edge.from_index));
        if (!is_new) crossed_oddly.erase(wall);
    });
    return crossed_oddly;
}

const Wall* Owners::over(GridPoint point) {
    const std::set<std::uint32_t> walls = all_over(point);
    return walls.empty() ? nullptr : &footprints_.walls[*walls.rbegin()];
}

std::uint32_t Owners::at(Vec2 steps) {
    const std::optional<Edge> edge = tree().nearest(steps);
    return edge ? footprints_.wall_of_point(edge->from_index) : 0;
}

double mean_width(double area, double outline) {
    const double excess = outline * outline - 16 * area;
    return excess > 0 ? (outline - std::sqrt(excess)) / 4 : 4 * area / outline;
}

CentreLine centre_line_of(const Polyline& polyline, const Transform& transform) {
    CentreLine centre{.closed = polyline.closed};
    centre.points.reserve(polyline.samples.size());
    for (const Sample& sample : polyline.samples) centre.points.push_back(transform.point(sample.position));
    return centre;
}

void walk_evenly(std::span<const Polyline> polylines, std::size_t count, const std::function<void(Vec2, Vec2)>& visit) {
    double total = 0;
    for (const Polyline& polyline : polylines) total += polyline.length;
    const double spacing = total / static_cast<double>(count);
    double next = spacing / 2;
    for (const Polyline& polyline : polylines) {
        const std::vector<Sample>& samples = polyline.samples;
        for (std::size_t i = 0; i + (polyline.closed ? 0 : 1) < samples.size() && total > 0; ++i) {
            const Vec2 from = samples[i].position;
            const Vec2 along = samples[(i + 1) % samples.size()].position - from;
            const double size = length(along);
            while (next < size) {
                visit(from + along * (next / size), along / size);
                next += spacing;
            }
            next -= size;
        }
    }
}

}  // namespace splinebake
