#include "collide/members.hpp"

#include "enclosure/gates.hpp"

namespace splinebake {
namespace {

GridBox box_near(Vec2 from, Vec2 to, double reach) {
    return GridBox::around(Grid::nearest(from), Grid::nearest(to))
        .grown(static_cast<std::int32_t>(std::min<double>(reach, grid_limit)) + 1);
}

}  // namespace

Members::Members(Footprints footprints)
    : footprints_(std::move(footprints)), tree_(footprints_.rings), is_shared_(footprints_.rings.points.size()) {
    owners_.reserve(is_shared_.size());
    for (std::uint32_t wall = 0; wall < footprints_.walls.size(); ++wall)
        owners_.insert(owners_.end(), footprints_.points_of(footprints_.walls[wall]).size(), wall);
    const double reach = std::min<double>(same_surface / footprints_.grid.step(), grid_limit);
    // Threads only ever set a flag.
    const auto share = [&](std::uint32_t point) { is_shared_[point].store(true, std::memory_order_relaxed); };
    tree_.gather_pairs<char>(static_cast<std::int32_t>(reach) + 4, [&](const Edge& a, const Edge& b, char& /*unused*/) {
        if (owners_[a.from_index] != owners_[b.from_index])
            std::ranges::for_each(std::array{a.from_index, a.to_index, b.from_index, b.to_index}, share);
        return true;
    });
}

std::vector<GridPoint> Members::meeting_points() const {
    std::vector<GridPoint> points;
    for (std::size_t point = 0; point < is_shared_.size(); ++point) {
        if (is_shared_[point]) points.push_back(footprints_.rings.points[point]);
    }
    return points;
}

std::vector<std::uint32_t> Members::along_edges(const Rings& outline) const {
    const std::vector<GridPoint>& own = footprints_.rings.points;
    std::vector<std::uint32_t> owners(outline.points.size());
    parallel_ranges(owners.size(), 16384, [&](std::size_t first, std::size_t end) {
        auto ring = static_cast<std::size_t>(std::ranges::upper_bound(outline.ends, first) - outline.ends.begin());
        // Most of the outline just follows one member, from one of its points to the next.
        std::size_t followed = own.size();
        for (std::size_t point = first; point < end; ++point, ++followed) {
            ring += point == outline.ends[ring] ? 1 : 0;
            const GridPoint from = outline.points[point];
            const GridPoint to = outline.points[point + 1 == outline.ends[ring] ? outline.begin_of(ring) : point + 1];
            if (followed >= own.size() || own[followed] != from)
                tree_.for_each_in(GridBox{from, from},
                                  [&](const Edge& edge) { followed = edge.from == from ? edge.from_index : followed; });
            const bool is_alone = followed + 1 < own.size() && own[followed] == from && own[followed + 1] == to &&
                                  owners_[followed] == owners_[followed + 1] &&
                                  !(is_shared_[followed] && is_shared_[followed + 1]);
            owners[point] = is_alone ? owners_[followed] : along_edge(as_vec2(from), as_vec2(to));
        }
    });
    return owners;
}

std::uint32_t Members::at_edge(Vec2 steps) const {
    std::optional<std::uint32_t> last;
    tree_.for_each_in(box_near(steps, steps, 1), [&](const Edge& edge) {
        if (length(edge.nearest_to(steps) - steps) <= 1.5) last = std::max(last.value_or(0), edge.from_index);
    });
    if (!last) last = tree_.nearest(steps).value_or(Edge{}).from_index;
    return last < owners_.size() ? owners_[*last] : 0;
}

std::uint32_t Members::along_edge(Vec2 from, Vec2 to) const {
    const double reach = same_surface / footprints_.grid.step();
    const auto visit_near = [&](Vec2 steps, auto visit) {
        tree_.for_each_in(box_near(steps, steps, reach), [&](const Edge& edge) {
            if (length(edge.nearest_to(steps) - steps) <= reach) visit(owners_[edge.from_index]);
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
    tree_.for_each_in(box, [&](const Edge& edge) { found.insert(owners_[edge.from_index]); });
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
