#include "ribbon/surface.hpp"

#include <unordered_map>

#include "polygon/edge_tree.hpp"

namespace splinebake {
namespace {

struct Place {
    Uv uv;
    float z = 0;
    std::uint32_t strip = 0;
};

/// The strips' centre lines, searchable by distance.
class CentreLines {
public:
    CentreLines(std::span<const Strip> strips, Grid grid)
        : strips_(strips), grid_(grid), tree_(collect(), EdgeTree::Shape::open_lines) {}

    /// Points come in outline order, so each search starts from the `latest` answer.
    Place nearest(GridPoint point, std::optional<Edge>& latest) const {
        const Vec2 place = as_vec2(point);
        const double reach = latest ? descend(place, *latest) : std::numeric_limits<double>::infinity();
        // A point of the outline is half a width from the line, and no part of the line can be nearer than that.
        if (!latest || reach > 1.02 * half_width_at(*latest)) {
            if (const std::optional<Edge> edge = tree_.nearest(place, reach)) latest = edge;
        }
        if (!latest) return {};

        const RibTip source = sources_[latest->to_index];
        const Strip& strip = strips_[source.strip];
        const Rib& from = strip.ribs[source.rib - 1];
        const Rib& to = strip.ribs[source.rib % strip.ribs.size()];
        const Vec2 metres = grid_.metres(point);
        const double t = nearest_share(metres, from.centre, to.centre);
        const Vec2 offset = metres - lerp(from.centre, to.centre, t);
        const Vec2 along = normalized(to.centre - from.centre);
        const double width = std::abs(cross(along, lerp(from.left - from.right, to.left - to.right, t)));
        const double across = width > 0 ? std::min(0.5, length(offset) / width) : 0;
        const double u = lerp(from.distance, source.rib == strip.ribs.size() ? strip.length : to.distance, t);
        return {{static_cast<float>(u), static_cast<float>(0.5 - std::copysign(across, cross(along, offset)))},
                static_cast<float>(lerp(from.z, to.z, t)),
                source.strip};
    }

private:
    /// Moves an edge along its line for as long as that gets nearer to a place, and returns the distance left.
    double descend(Vec2 place, Edge& edge) const {
        const auto squared_distance = [&](const Edge& other) {
            const Vec2 away = other.nearest_to(place) - place;
            return dot(away, away);
        };
        double best = squared_distance(edge);
        for (const std::uint32_t step : {1U, ~0U}) {
            for (std::uint32_t from = edge.from_index + step;
                 from < sources_.size() - 1 && sources_[from].strip == sources_[from + 1].strip; from += step) {
                const Edge next{lines_.points[from], lines_.points[from + 1], from, from + 1};
                const double squared = squared_distance(next);
                if (squared >= best) break;
                best = squared;
                edge = next;
            }
        }
        return std::sqrt(best);
    }

    /// In steps.
    double half_width_at(const Edge& edge) const {
        const RibTip source = sources_[edge.from_index];
        const Rib& rib = strips_[source.strip].ribs[source.rib];
        return std::abs(cross(normalized(as_vec2(edge.to) - as_vec2(edge.from)), grid_.steps(rib.left - rib.right))) /
               2;
    }
    const Rings& collect() {
        for (std::uint32_t index = 0; index < strips_.size(); ++index) {
            const Strip& strip = strips_[index];
            for (std::uint32_t rib = 0; rib <= strip.cell_count(); ++rib) {
                lines_.add(grid_.snap(strip.ribs[rib % strip.ribs.size()].centre));
                sources_.resize(lines_.points.size(), {index, rib & 0x7fffffff});
            }
            lines_.end_line();
        }
        return lines_;
    }

    std::span<const Strip> strips_;
    Grid grid_;
    Rings lines_;
    std::vector<RibTip> sources_;
    EdgeTree tree_;
};

bool has_height(std::span<const Strip> strips) {
    return std::any_of(strips.begin(), strips.end(), [](const Strip& strip) {
        return std::any_of(strip.ribs.begin(), strip.ribs.end(), [](const Rib& rib) { return rib.z != 0; });
    });
}

/// A triangle that spans more than half of a closed line really spans its start, and takes copies a lap further on.
void split_seams(Surface& surface, std::span<const Strip> strips, const std::vector<std::uint32_t>& strip_of) {
    std::unordered_map<std::uint32_t, std::uint32_t> copy_of;
    std::vector<Triangle> triangles = surface.sheet.triangles.list();
    for (Triangle& triangle : triangles) {
        const std::uint32_t owner = strip_of[triangle[0]];
        if (!strips[owner].closed || strip_of[triangle[1]] != owner || strip_of[triangle[2]] != owner) continue;
        const float lap = strips[owner].length;
        const float furthest =
            std::max({surface.uvs[triangle[0]].u, surface.uvs[triangle[1]].u, surface.uvs[triangle[2]].u});
        for (std::uint32_t& corner : triangle) {
            const Uv uv = surface.uvs[corner];
            if (furthest - uv.u <= lap / 2) continue;
            const auto [copy, is_new] = copy_of.try_emplace(corner, static_cast<std::uint32_t>(surface.uvs.size()));
            if (is_new) {
                surface.copies.push_back(corner);
                surface.uvs.push_back({uv.u + lap, uv.v});
            }
            corner = copy->second;
        }
    }
    surface.sheet.triangles = triangles;
}

}  // namespace

Surface map_along(Sheet sheet, std::span<const Strip> strips, std::span<const RibTip> tips) {
    Surface surface{std::move(sheet)};
    const std::vector<GridPoint>& points = surface.sheet.outline.points;
    const bool any_closed = std::any_of(strips.begin(), strips.end(), [](const Strip& strip) { return strip.closed; });
    const bool any_height = has_height(strips);
    std::optional<CentreLines> centres;
    if (tips.empty()) centres.emplace(strips, surface.sheet.grid);

    std::vector<std::uint32_t> strip_of(any_closed ? points.size() : 0);
    surface.uvs.reserve(points.size() + (any_closed ? 8 : 0));
    surface.uvs.resize(points.size());
    surface.heights.resize(any_height ? points.size() : 0);
    parallel_ranges(points.size(), 16384, [&](std::size_t first, std::size_t end) {
        std::optional<Edge> latest;
        for (std::size_t point = first; point < end; ++point) {
            Place place;
            if (centres) {
                place = centres->nearest(points[point], latest);
            } else {
                const Rib& rib = strips[tips[point].strip].ribs[tips[point].rib];
                place = {{rib.distance, tips[point].is_left != 0 ? 0.0F : 1.0F}, rib.z, tips[point].strip};
            }
            surface.uvs[point] = place.uv;
            if (any_height) surface.heights[point] = place.z;
            if (any_closed) strip_of[point] = place.strip;
        }
    });

    if (any_closed) split_seams(surface, strips, strip_of);
    return surface;
}

void map_through(const Transform& to_uv, Surface& surface) {
    const Sheet& sheet = surface.sheet;
    surface.uvs.resize(surface.vertex_count());
    for (std::size_t vertex = 0; vertex < surface.vertex_count(); ++vertex)
        surface.uvs[vertex] = uv_at(to_uv.point(sheet.grid.metres(sheet.outline.points[surface.point_of(vertex)])));
}

Surface map_flat(Sheet sheet, std::span<const Strip> strips, double uv_length) {
    Surface surface{std::move(sheet)};
    std::optional<CentreLines> centres;
    if (has_height(strips)) centres.emplace(strips, surface.sheet.grid);
    surface.uvs.reserve(surface.sheet.outline.points.size());
    std::optional<Edge> latest;
    for (const GridPoint point : surface.sheet.outline.points) {
        const Vec2 place = surface.sheet.grid.metres(point) / uv_length;
        surface.uvs.push_back({static_cast<float>(place.x), static_cast<float>(0 - place.y)});
        if (centres) surface.heights.push_back(centres->nearest(point, latest).z);
    }
    return surface;
}

}  // namespace splinebake
