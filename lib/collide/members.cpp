#include "collide/members.hpp"

#include "enclosure/gates.hpp"

namespace splinebake {
namespace {

GridBox box_near(Vec2 from, Vec2 to, double reach) {
    return GridBox::around(Grid::nearest(from), Grid::nearest(to))
        .grown(static_cast<std::int32_t>(std::min<double>(reach, grid_limit)) + 1);
}

}  // namespace

std::uint32_t Members::at_edge(Vec2 steps) const {
    std::optional<std::uint32_t> last;
    tree_.for_each_in(box_near(steps, steps, 1), [&](const Edge& edge) {
        if (length(edge.nearest_to(steps) - steps) <= 1.5) last = std::max(last.value_or(0), edge.from_index);
    });
    if (!last) last = tree_.nearest(steps).value_or(Edge{}).from_index;
    return footprints_.wall_of_point(*last);
}

std::uint32_t Members::along_edge(Vec2 from, Vec2 to) const {
    const double reach = same_surface / footprints_.grid.step();
    const auto visit_near = [&](Vec2 steps, auto visit) {
        tree_.for_each_in(box_near(steps, steps, reach), [&](const Edge& edge) {
            if (length(edge.nearest_to(steps) - steps) <= reach) visit(footprints_.wall_of_point(edge.from_index));
        });
    };
    const auto passes = [&](std::uint32_t member, Vec2 steps) {
        bool is_near = false;
        visit_near(steps, [&](std::uint32_t other) { is_near = is_near || other == member; });
        return is_near;
    };
    std::uint32_t owner = at_edge(lerp(from, to, 0.5));
    visit_near(lerp(from, to, 0.5), [&](std::uint32_t member) {
        if (member > owner && passes(member, from) && passes(member, to)) owner = member;
    });
    return owner;
}

std::set<std::uint32_t> Members::near(const GridBox& box) const {
    std::set<std::uint32_t> found;
    tree_.for_each_in(box, [&](const Edge& edge) { found.insert(footprints_.wall_of_point(edge.from_index)); });
    return found;
}

std::vector<double> Members::corners_along(Vec2 from, Vec2 to, double reach) const {
    std::vector<double> shares;
    tree_.for_each_in(box_near(from, to, reach), [&](const Edge& edge) {
        const double share = nearest_share(as_vec2(edge.from), from, to);
        if (length(lerp(from, to, share) - as_vec2(edge.from)) <= reach) shares.push_back(share);
    });
    std::ranges::sort(shares);
    return shares;
}

void add_borders(const Rings& rings, double margin, Rings& borders) {
    for (std::size_t ring = 0; ring < rings.size(); ++ring) {
        Vec2 from = as_vec2(rings[ring].back());
        for (const GridPoint point : rings[ring]) {
            const Gate along{std::exchange(from, as_vec2(point)), as_vec2(point)};
            add_bar(along, along.middle(), along.width() / 2 + margin, margin, borders);
        }
    }
}

}  // namespace splinebake
