#include "enclosure/openings.hpp"

#include <numeric>

#include "polygon/hull.hpp"

namespace splinebake {
namespace {

/// The vertex of an end's cap that is nearest to `target`.
std::optional<std::uint32_t> cap_vertex(const Faces& faces, const LineEnd& end, Vec2 target) {
    std::optional<Edge> best;
    const GridPoint centre = Grid::nearest(end.position);
    faces.tree().for_each_in(GridBox{centre, centre}.grown(static_cast<std::int32_t>(end.width)),
                             [&](const Edge& edge) {
                                 const Vec2 point = as_vec2(edge.from);
                                 if (length(point - end.position) <= 0.75 * end.width &&
                                     (!best || length(point - target) < length(as_vec2(best->from) - target)))
                                     best = edge;
                             });
    return best ? std::optional(best->from_index) : std::nullopt;
}

Edge as_edge(const Gate& gate) { return {Grid::nearest(gate.from), Grid::nearest(gate.to), 0, 0}; }

void add_opening(const LineEnd& one, const LineEnd& other, const Faces& faces, const LineEnds& ends,
                 std::vector<Gate>& gates) {
    const std::optional<std::uint32_t> from = cap_vertex(faces, one, other.position);
    const std::optional<std::uint32_t> to =
        from ? cap_vertex(faces, other, as_vec2(faces.region().points[*from])) : from;
    if (!from || !to) return;
    const Gate opening{as_vec2(faces.region().points[*from]), as_vec2(faces.region().points[*to]), *from, *to};
    // A straight wall's own side joins its two ends as well.
    if (faces.tree().nearest(opening.middle(), one.width) || !is_opening(opening, faces.region(), ends)) return;
    const Edge span = as_edge(opening);
    bool is_blocked = false;
    faces.tree().for_each_in(span.box(),
                             [&](const Edge& edge) { is_blocked = is_blocked || cross_properly(span, edge); });
    const auto is_alike = [&](const Gate& gate) {
        return length(gate.middle() - opening.middle()) < opening.width() / 8 + one.width + other.width &&
               gate.width() > opening.width() * 0.75 - one.width;
    };
    if (is_blocked || std::any_of(gates.begin(), gates.end(), is_alike)) return;
    std::erase_if(gates, [&](const Gate& gate) { return cross_properly(span, as_edge(gate)); });
    gates.push_back(opening);
}

}  // namespace

std::vector<LineEnd> ends_of_lines(const Footprints& footprints) {
    std::vector<LineEnd> ends;
    for (std::uint32_t index = 0; index < footprints.walls.size(); ++index) {
        const Wall& wall = footprints.walls[index];
        if (wall.item == nullptr || wall.has_area) continue;
        for (const Subpath& subpath : *wall.path) {
            if (subpath.closed || subpath.knots.empty()) continue;
            for (const Knot& knot : {subpath.knots.front(), subpath.knots.back()}) {
                ends.push_back({footprints.grid.steps(wall.to_level.point(knot.position)),
                                wall.stroke_width / footprints.grid.step() + 4, index});
            }
        }
    }
    return ends;
}

LineEnds::LineEnds(std::vector<LineEnd> ends, const Faces& faces)
    : ends_(std::move(ends)), faces_(faces), tree_(as_lines(), EdgeTree::Shape::open_lines) {}

/// Each end as an edge one step long, which is what an EdgeTree can hold.
const Rings& LineEnds::as_lines() {
    for (const LineEnd& end : ends_) {
        const GridPoint point = Grid::nearest(end.position);
        lines_.points.insert(lines_.points.end(), {point, {point.x + (point.x > 0 ? -1 : 1), point.y}});
        lines_.end_line();
    }
    return lines_;
}

const LineEnd* LineEnds::at(Vec2 point) const {
    const std::optional<Edge> nearest = tree_.nearest(point);
    const LineEnd* end = nearest ? &ends_[nearest->from_index / 2] : nullptr;
    return end != nullptr && length(end->position - point) <= end->width ? end : nullptr;
}

const LineEnd* LineEnds::at(const Gate& gate) const {
    const LineEnd* end = at(gate.from);
    return end != nullptr ? end : at(gate.to);
}

bool LineEnds::is_free(const LineEnd& end) const {
    const double radius = 2 * end.width;
    const auto is_near = [&](Vec2 point) { return length(point - end.position) < radius; };
    const GridPoint centre = Grid::nearest(end.position);
    int crossings = 0;
    bool is_outside = true;
    faces_.tree().for_each_in(GridBox{centre, centre}.grown(static_cast<std::int32_t>(radius)), [&](const Edge& edge) {
        if (!is_near(edge.nearest_to(end.position))) return;
        crossings += (is_near(as_vec2(edge.from)) ? 0 : 1) + (is_near(as_vec2(edge.to)) ? 0 : 1);
        if (faces_.beside(faces_.region().ring_of(edge.from_index)) != Faces::outside) is_outside = false;
    });
    return is_outside && crossings == 2;
}

bool is_opening(const Gate& gate, const Rings& region, const LineEnds& ends) {
    const auto is_loose_end = [&](Vec2 point, std::uint32_t index) {
        const LineEnd* end = ends.at(point);
        return end != nullptr && ends.is_free(*end) && !is_overshoot(region, index, end->width, gate.width() / 2);
    };
    return is_loose_end(gate.from, gate.from_index) && is_loose_end(gate.to, gate.to_index);
}

void add_hull_openings(const Faces& faces, const LineEnds& ends, std::vector<Gate>& gates) {
    // These bound the work in a level of countless loose strokes, which has no one opening anyway.
    constexpr std::size_t most_hulls = 64;
    constexpr std::size_t most_free_ends = 500;
    std::vector<const LineEnd*> free_ends;
    for (const LineEnd& end : ends.all()) {
        if (ends.is_free(end)) free_ends.push_back(&end);
        if (free_ends.size() > most_free_ends) return;
    }
    const Rings& region = faces.region();
    std::vector<std::pair<std::uint32_t, std::uint32_t>> ranges{{0, static_cast<std::uint32_t>(region.points.size())}};
    for (std::size_t ring = 0; ring < region.size() && region.size() > 1; ++ring)
        ranges.emplace_back(region.begin_of(ring), region.ends[ring]);
    std::stable_sort(ranges.begin(), ranges.end(),
                     [](const auto& a, const auto& b) { return a.second - a.first > b.second - b.first; });
    ranges.resize(std::min(ranges.size(), most_hulls));
    for (const auto& [begin, end] : ranges) {
        const std::vector<std::uint32_t> hull = convex_hull(region.points, begin, end);
        for (std::size_t i = 0; i < hull.size(); ++i) {
            const Vec2 from = as_vec2(region.points[hull[i]]);
            const Vec2 to = as_vec2(region.points[hull[(i + 1) % hull.size()]]);
            std::vector<std::pair<double, const LineEnd*>> on_span;
            for (const LineEnd* free_end : free_ends) {
                const double share = nearest_share(free_end->position, from, to);
                if (length(lerp(from, to, share) - free_end->position) <= 2 * free_end->width)
                    on_span.emplace_back(share, free_end);
            }
            std::sort(on_span.begin(), on_span.end());
            for (std::size_t k = 1; k < on_span.size(); ++k)
                add_opening(*on_span[k - 1].second, *on_span[k].second, faces, ends, gates);
        }
    }
}

}  // namespace splinebake
