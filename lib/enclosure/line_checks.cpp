#include <fmt/format.h>

#include <map>
#include <set>

#include "enclosure/checks.hpp"
#include "enclosure/islands.hpp"

namespace splinebake {
namespace {

/// One is enough to act on, and a scribble can have millions.
constexpr std::size_t most_crossings_reported = 8;

/// The centre lines of arenas and islands. A closed one repeats its first point at its end.
class Centres {
public:
    explicit Centres(const Footprints& footprints) {
        for (const Wall& wall : footprints.walls) {
            if ((wall.role != Role::arena && wall.role != Role::island) || wall.first_ring == wall.end_ring) continue;
            // Blocks overlap by design, as open pieces do.
            if (wall.item->is_block) continue;
            for (const Polyline& polyline : wall.centre_lines()) {
                const std::size_t first = lines.points.size();
                for (const Sample& sample : polyline.samples) {
                    lines.add(footprints.grid.snap(sample.position));
                    heights.resize(lines.points.size(), wall.z + sample.z);
                }
                if (polyline.closed) lines.add(lines.points[first]);
                heights.resize(lines.points.size(), heights[first]);
                lines.end_line();
                walls.push_back(&wall);
            }
        }
    }

    bool is_closed(std::uint32_t line) const {
        return lines[line].size() > 3 && lines[line].front() == lines[line].back();
    }

    /// Whether one edge is clear above the other where they cross, which is no tangle.
    bool is_overpass(const Edge& a, const Edge& b, Vec2 place) const {
        const auto heights_on = [&](const Edge& edge) {
            const double z = lerp(heights[edge.from_index], heights[edge.to_index],
                                  nearest_share(place, as_vec2(edge.from), as_vec2(edge.to)));
            return Heights{z, z + walls[lines.ring_of(edge.from_index)]->depth};
        };
        return !heights_on(a).overlaps(heights_on(b));
    }
    /// Where two edges cross, also if that is at the start of either.
    std::optional<Vec2> crossing(const Edge& a, const Edge& b) const {
        if (cross_properly(a, b)) return crossing_of(a, b);

        for (const GridPoint point : {a.from, b.from}) {
            const std::optional<GridPoint> a_before = before(a, point);
            const std::optional<GridPoint> b_before = before(b, point);
            if (a_before && b_before &&
                side(*a_before, point, a.to, *b_before) * side(*a_before, point, a.to, b.to) < 0)
                return as_vec2(point);
        }
        return std::nullopt;
    }

    Rings lines;
    std::vector<const Wall*> walls;  ///< For each line.
    std::vector<double> heights;     ///< For each point.

private:
    /// The vertex before `point`, if that lies on the edge short of its end and the line goes on to both sides.
    std::optional<GridPoint> before(const Edge& edge, GridPoint point) const {
        if (point == edge.to || orientation(edge.from, edge.to, point) != 0 || !edge.box().contains(point))
            return std::nullopt;
        if (point != edge.from) return edge.from;
        const std::uint32_t line = lines.ring_of(edge.from_index);
        if (edge.from_index > lines.begin_of(line)) return lines.points[edge.from_index - 1];
        return is_closed(line) ? std::optional(lines.points[lines.ends[line] - 2]) : std::nullopt;
    }

    /// 1 if `other` lies to the left of the bend from `from` through `corner` to `to`, -1 to its right, 0 on it.
    static int side(GridPoint from, GridPoint corner, GridPoint to, GridPoint other) {
        const std::int64_t first = orientation(from, corner, other);
        const std::int64_t second = orientation(corner, to, other);
        const std::int64_t deciding =
            orientation(from, corner, to) >= 0 ? std::min(first, second) : std::max(first, second);
        return deciding > 0 ? 1 : deciding < 0 ? -1 : 0;
    }
};

}  // namespace

void check_islands_are_inside(const Enclosure& enclosure, Findings& findings) {
    const Footprints& footprints = enclosure.footprints();
    const Faces& seal = enclosure.seal();
    if (!footprints.has(Role::island)) return;
    const auto ring_near = [&](GridPoint point) {
        const std::optional<Edge> edge = seal.tree().nearest(as_vec2(point));
        return edge ? seal.region().ring_of(edge->from_index) : no_ring;
    };
    // The outermost outlines of the walls that arena lines are part of, or lie in.
    std::set<std::uint32_t> arenas;
    for (const Wall& wall : footprints.walls) {
        for (std::uint32_t ring = wall.first_ring; wall.role == Role::arena && ring < wall.end_ring; ++ring) {
            if (const std::uint32_t own = ring_near(footprints.rings[ring][0]); own != no_ring)
                arenas.insert(seal.outermost(own));
        }
    }
    for (const Wall& wall : footprints.walls) {
        if (wall.role != Role::island) continue;
        const std::span<const GridPoint> points = footprints.points_of(wall);
        const auto borders_a_room = [&](GridPoint point) {
            const std::uint32_t ring = ring_near(point);
            return ring != no_ring && Faces::is_bounded(seal.beside(ring)) &&
                   (arenas.empty() || arenas.contains(seal.outermost(ring)));
        };
        if (points.empty() || std::any_of(points.begin(), points.end(), borders_a_room)) continue;
        const Vec2 position = footprints.grid.metres(GridBox::around(points)).centre();
        findings.add(
            Severity::warning, "island-outside",
            {fmt::format("the island \"{}\" at {} lies outside every arena", wall.name(), findings.place(position)),
             "move it in, or make it decor"},
            position, std::nullopt, {Findings::Subject(wall).as_placed()});
    }
}

void check_islands_are_closed(const Footprints& footprints, double snap, Findings& findings) {
    for (const auto& [from, to, walls] : assemble_islands(footprints, snap).openings) {
        const Wall& wall = footprints.walls[walls[0]];
        findings.add(Severity::error, "open-island",
                     {fmt::format("the island \"{}\" is open at {}: its ends are {} m apart", wall.name(),
                                  findings.place((from + to) / 2), short_number(length(to - from))),
                      "close the line"},
                     (from + to) / 2, length(to - from), {wall, footprints.walls[walls[1]]});
    }
}

void check_crossings(const Footprints& footprints, Findings& findings) {
    const Centres centres(footprints);
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<Vec2>> crossings;
    EdgeTree(centres.lines, EdgeTree::Shape::open_lines).for_each_pair(0, [&](const Edge& a, const Edge& b) {
        const std::optional<Vec2> point = centres.crossing(a, b);
        if (!point || centres.is_overpass(a, b, *point)) return true;
        const std::uint32_t one = centres.lines.ring_of(a.from_index);
        const std::uint32_t other = centres.lines.ring_of(b.from_index);
        // Open pieces cross each other by design: that is how they seal.
        if (one != other && !(centres.is_closed(one) && centres.is_closed(other))) return true;
        std::vector<Vec2>& known = crossings[std::minmax(one, other)];
        if (known.size() < (one == other ? most_crossings_reported : 1))
            known.push_back(*point * footprints.grid.step());
        return true;
    });
    for (const auto& [lines, points] : crossings) {
        const Wall& one = *centres.walls[lines.first];
        const Wall& other = *centres.walls[lines.second];
        for (const Vec2 point : points) {
            if (&one == &other) {
                findings.add(Severity::warning, "self-intersection",
                             {fmt::format("\"{}\" crosses itself at {}, which flips parity for edge colliders",
                                          one.name(), findings.place(point)),
                              "untangle it"},
                             point, std::nullopt, {one});
            } else {
                findings.add(
                    Severity::warning, "loops-cross",
                    {fmt::format(R"("{}" and "{}" cross at {})", one.name(), other.name(), findings.place(point)),
                     "move them apart, or merge them into one line"},
                    point, std::nullopt, {one, other});
            }
        }
    }
}

}  // namespace splinebake
