#include "enclosure/loose_ends.hpp"

namespace splinebake {
namespace {

/// Metres. A bridge between two points is about as thick as it is long, up to this much to each side.
constexpr double thickest_point_bridge = 0.02;

/// The index of the point after or before one, round its ring.
std::uint32_t neighbour(const Rings& rings, std::uint32_t ring, std::uint32_t index, bool forwards) {
    if (forwards) return index + 1 == rings.ends[ring] ? rings.begin_of(ring) : index + 1;
    return (index == rings.begin_of(ring) ? rings.ends[ring] : index) - 1;
}

/// Where the segment from a point inside a circle to one outside it crosses the circle.
Vec2 leaving_point(Vec2 inner, Vec2 outer, Vec2 centre, double radius) {
    const Vec2 unit = normalized(outer - inner);
    const double aside = cross(unit, centre - inner);
    return inner + unit * (dot(centre - inner, unit) + std::sqrt(std::max(0.0, radius * radius - aside * aside)));
}

/// An end is loose if the outline round it comes into a circle and leaves it again no more than a width apart.
std::optional<LooseEnd> as_loose_end(Vec2 position, Vec2 heading, std::uint32_t wall, const Footprints& footprints,
                                     const Faces& solid) {
    const double width = footprints.walls[wall].widest_stroke / footprints.grid.step();
    const double radius = 1.5 * width + 8;
    const std::optional<Edge> nearest = solid.tree().nearest(position, 0.6 * width + 4);
    if (!nearest) return std::nullopt;
    const Rings& region = solid.region();
    LooseEnd end{position, heading, position, width, wall, region.ring_of(nearest->from_index)};
    end.edges = {nearest->from_index};
    std::vector<Vec2> outline;
    std::vector<Vec2> exits;
    for (const bool forwards : {false, true}) {
        Vec2 latest = nearest->nearest_to(position);
        std::uint32_t index = forwards ? nearest->to_index : nearest->from_index;
        for (; outline.size() < region[end.ring].size(); index = neighbour(region, end.ring, index, forwards)) {
            const Vec2 point = as_vec2(region.points[index]);
            if (length(point - position) > radius) {
                exits.push_back(leaving_point(latest, point, position, radius));
                break;
            }
            outline.push_back(latest = point);
            end.edges.push_back(forwards ? index : neighbour(region, end.ring, index, false));
        }
        if (!forwards) std::reverse(outline.begin(), outline.end());
    }
    if (exits.size() == 2) {
        if (length(exits[0] - exits[1]) > 1.25 * width + 4) return std::nullopt;
        end.width = std::min(width, length(exits[0] - exits[1]));
    }
    for (const Vec2 point : outline) {
        const double ahead = dot(point - position, heading);
        if (ahead < -0.3 * width - 4) continue;
        end.cap.push_back(point);
        if (ahead > dot(end.tip - position, heading)) end.tip = position + heading * ahead;
    }
    std::sort(end.edges.begin(), end.edges.end());
    return end.cap.empty() ? std::nullopt : std::optional(end);
}

/// The nearest points of two chains of vertices that do not cross.
Gate narrowest_between(std::span<const Vec2> one, std::span<const Vec2> other) {
    Gate best{one[0], other[0]};
    const auto consider = [&](const Gate& gate) { best = gate.width() < best.width() ? gate : best; };
    for (std::size_t i = 0; i < one.size(); ++i) {
        for (std::size_t j = 0; j < other.size(); ++j) {
            consider({one[i], nearest_on_segment(one[i], other[j], other[std::min(j + 1, other.size() - 1)])});
            consider({nearest_on_segment(other[j], one[i], one[std::min(i + 1, one.size() - 1)]), other[j]});
        }
    }
    return best;
}

/// A wall from one point to another that reaches `overlap` beyond each.
Rings wall_between(Vec2 from, Vec2 to, Vec2 heading, double width, double overlap, Grid grid) {
    Rings rings;
    const double reach = bridge_reach(grid);
    add_bar({from, length(to - from) < 1 ? from + heading : to}, (from + to) / 2,
            length(to - from) / 2 + std::max(overlap, 2 * reach), std::max(width / 2, reach), rings);
    return rings;
}

}  // namespace

std::vector<LooseEnd> find_loose_ends(const Footprints& footprints, std::span<const ArenaSpine> spines,
                                      const Faces& solid, bool all_walls) {
    std::vector<LooseEnd> ends;
    const auto add = [&](Vec2 position, Vec2 heading, std::uint32_t wall) {
        if (auto end = as_loose_end(position, normalized(heading), wall, footprints, solid))
            ends.push_back(std::move(*end));
    };
    for (const ArenaSpine& spine : spines) {
        if (spine.closed) continue;
        add(spine.points[0], spine.points[0] - spine.points[1], spine.walls.front());
        add(spine.points.back(), spine.points.back() - spine.points[spine.points.size() - 2], spine.walls.back());
    }
    for (std::uint32_t index = 0; all_walls && index < footprints.walls.size(); ++index) {
        const Wall& wall = footprints.walls[index];
        if (wall.role != Role::wall || wall.item == nullptr || wall.has_area || wall.first_ring == wall.end_ring)
            continue;
        for (const Subpath& subpath : *wall.path) {
            if (subpath.closed || subpath.span_count() == 0) continue;
            const Cubic first = subpath.span(0);
            const Cubic last = subpath.span(subpath.span_count() - 1);
            add(footprints.grid.steps(wall.to_level.point(first.p0)), -wall.to_level.vector(first.start_direction()),
                index);
            add(footprints.grid.steps(wall.to_level.point(last.p3)), wall.to_level.vector(last.end_direction()), index);
        }
    }
    return ends;
}

double facing(const LooseEnd& one, const LooseEnd& other) {
    return dot(normalized(other.position - one.position), one.heading - other.heading);
}

std::optional<Gap> gap_between(const LooseEnd& one, const LooseEnd& other, const Faces& solid, Grid grid) {
    const Gate gate = narrowest_between(one.cap, other.cap);
    if (solid.beside(one.ring) != solid.beside(other.ring) || gate.width() < 0.5) return std::nullopt;
    // Both sides of the gate are on the outline, so the search keeps a little clear of them.
    const Vec2 unit = normalized(gate.to - gate.from);
    const double margin = std::min(gate.width() / 4, std::min(one.width, other.width) / 4 + 2);
    if (solid.tree().cast(gate.from + unit * margin, unit, gate.width() - 2 * margin)) return std::nullopt;
    if (gate.width() > 16 &&
        (solid.tree().nearest(gate.middle(), 2) || solid.at(Grid::nearest(gate.middle())) == Faces::solid))
        return std::nullopt;
    return Gap{gate,
               (one.tip + other.tip) / 2,
               one.position,
               other.position,
               wall_between(one.position, other.position, one.heading, std::min(one.width, other.width), 0, grid),
               {one.wall, other.wall},
               {one.ring, other.ring},
               2,
               facing(one, other)};
}

Gap gap_to_wall(const LooseEnd& end, const Edge& edge, const Faces& solid, Owners& owners, Grid grid) {
    const Rings& region = solid.region();
    const std::uint32_t ring = region.ring_of(edge.from_index);
    std::vector<Vec2> side;
    for (const bool forwards : {false, true}) {
        double nearest = length(edge.nearest_to(end.tip) - end.tip);
        for (std::uint32_t index = forwards ? edge.to_index : edge.from_index; side.size() <= region[ring].size();) {
            side.push_back(as_vec2(region.points[index]));
            const std::uint32_t next = neighbour(region, ring, index, forwards);
            const double distance =
                length(nearest_on_segment(end.tip, side.back(), as_vec2(region.points[next])) - end.tip);
            if (distance > nearest + end.width / 2 ||
                std::binary_search(end.edges.begin(), end.edges.end(), forwards ? index : next))
                break;
            nearest = std::min(nearest, distance);
            index = next;
        }
        if (!forwards) std::reverse(side.begin(), side.end());
    }
    const Vec2 target = narrowest_between({&end.tip, 1}, side).to;
    const double overlap = std::min(end.width / 4, thickest_point_bridge / grid.step());
    return {narrowest_between(end.cap, side),
            (end.tip + target) / 2,
            end.position,
            target,
            wall_between(end.position, target, end.heading, end.width, overlap, grid),
            {end.wall, owners.at(target)},
            {end.ring, ring},
            1};
}

Gap gap_at(const Gate& gate, Vec2 middle, const Faces& solid, Owners& owners, Grid grid) {
    const double reach = bridge_reach(grid);
    const Slot slot = slot_of(gate, solid);
    const double thickness = std::max(reach, std::min(gate.width() / 2, thickest_point_bridge / grid.step()));
    // A corridor is shut at its mouth, and a slot between flat ends is filled.
    const bool fills_slot = slot.half_length > thickness && middle == slot.middle;
    const Vec2 half = (gate.to - gate.from) / 2;
    Gap gap{gate,
            middle,
            middle - half,
            middle + half,
            {},
            {owners.at(gate.from), owners.at(gate.to)},
            {solid.region().ring_of(gate.from_index), solid.region().ring_of(gate.to_index)}};
    add_bar(gate, middle, slot.widest / 2 + (fills_slot ? reach : thickness), fills_slot ? slot.half_length : thickness,
            gap.bridge);
    return gap;
}

}  // namespace splinebake
