#include "look/flush_walls.hpp"

#include <algorithm>
#include <cmath>

#include "polygon/edge_tree.hpp"

namespace splinebake {
namespace {

/// Metres. Shorter edges that slant are parts of curves, which are flush only with a copy of themselves.
constexpr double shortest_straight = 0.25;
/// In a direction that nobody draws a wall in.
constexpr Vec2 nudge_steps{7, 3};
constexpr double nudge_steps_a_layer = 64;

/// The edges of thick meshes that could be flush with others, in the level's space.
struct SideWalls {
    Rings edges;
    std::vector<std::pair<std::uint32_t, const Visual*>> owners;  ///< The part and the mesh, for each edge.
};

SideWalls side_walls_of(const Layout& level, const std::vector<Look>& looks, Grid grid) {
    SideWalls walls;
    for (std::uint32_t index = 0; index < level.parts.size(); ++index) {
        const Part& part = level.parts[index];
        for (const Visual& mesh : looks[part.mould]) {
            const Sheet& sheet = mesh.sheet();
            for (std::size_t ring = 0; mesh.is_thick() && ring < sheet.outline.size(); ++ring) {
                const std::span<const GridPoint> points = sheet.outline[ring];
                for (std::size_t edge = 0; edge < points.size(); ++edge) {
                    const Vec2 from = sheet.grid.metres(points[edge]);
                    const Vec2 to = sheet.grid.metres(points[edge + 1 == points.size() ? 0 : edge + 1]);
                    if (edge > 0 && from.x != to.x && from.y != to.y &&
                        dot(to - from, to - from) < shortest_straight * shortest_straight)
                        continue;
                    const std::array ends{grid.snap(part.to_level.point(from)), grid.snap(part.to_level.point(to))};
                    if (ends[0] == ends[1]) continue;
                    walls.edges.points.insert(walls.edges.points.end(), ends.begin(), ends.end());
                    walls.edges.end_line();
                    walls.owners.emplace_back(index, &mesh);
                }
            }
        }
    }
    return walls;
}

bool are_flush(const Edge& one, const Edge& other) {
    constexpr double slack = 3;
    const auto size_of = [](const Edge& edge) { return length(as_vec2(edge.to) - as_vec2(edge.from)); };
    const Edge& longer = size_of(one) >= size_of(other) ? one : other;
    const Edge& shorter = &longer == &one ? other : one;
    const Vec2 along = normalized(as_vec2(longer.to) - as_vec2(longer.from));
    const Vec2 from = as_vec2(shorter.from) - as_vec2(longer.from);
    const Vec2 to = as_vec2(shorter.to) - as_vec2(longer.from);
    return std::max(std::abs(cross(along, from)), std::abs(cross(along, to))) < slack &&
           std::min(dot(along, to), size_of(longer)) - std::max(dot(along, from), 0.0) > slack;
}

std::vector<bool> parts_with_flush_walls(const Layout& level, const std::vector<Look>& looks, const Box& whole) {
    const SideWalls walls = side_walls_of(level, looks, Grid::reaching(whole.reach()));
    std::vector<bool> is_flush(level.parts.size());
    try {
        EdgeTree(walls.edges, EdgeTree::Shape::open_lines).for_each_pair(2, [&](const Edge& a, const Edge& b) {
            const auto& one = walls.owners[a.from_index / 2];
            const auto& other = walls.owners[b.from_index / 2];
            if (one != other && are_flush(a, b)) is_flush[one.first] = is_flush[other.first] = true;
            return true;
        });
    } catch (const TooComplex&) {
        is_flush.assign(is_flush.size(), true);
    }
    return is_flush;
}

}  // namespace

void part_flush_walls(const Layout& layout, const Box& whole, Stack& stack) {
    if (std::ranges::none_of(stack.looks,
                             [](const Look& look) { return std::ranges::any_of(look, &Visual::is_thick); }))
        return;

    const std::vector<bool> is_flush = parts_with_flush_walls(layout, stack.looks, whole);
    std::vector<bool> is_moved(layout.moulds.size());
    for (std::size_t index = 0; index < layout.parts.size(); ++index) {
        if (!is_flush[index]) continue;
        const std::uint32_t mould = layout.parts[index].mould;
        const bool is_shared = layout.moulds[mould].uses > 1;
        Stack::Shift& shift = stack.shifts[index];
        double step = Grid::reaching(0).step();
        for (const Visual& visual : stack.looks[mould]) {
            if (!visual.sheet().outline.empty()) step = std::max(step, visual.sheet().grid.step());
        }
        const Vec2 unit = nudge_steps * (step * std::ceil(stack.layer_height / nudge_steps_a_layer / step));
        if (is_shared) shift.nudge = unit * shift.layer;
        if (is_moved[mould]) continue;
        is_moved[mould] = true;
        for (Visual& visual : stack.looks[mould]) {
            if (visual.is_thick()) visual.move_by(with_z(unit * (visual.layer + (is_shared ? 0 : shift.layer)), 0));
        }
    }
}

}  // namespace splinebake
