#include "look/neighbours.hpp"

#include "polygon/region.hpp"

namespace splinebake {
namespace {

/// A skin's strips and a sweep have no outline of their own.
std::vector<Box> boxes_of_solids(const Layout& layout, const std::vector<Look>& looks) {
    std::vector<Box> boxes(layout.parts.size());
    for (std::size_t index = 0; index < boxes.size(); ++index) {
        const Part& part = layout.parts[index];
        const Item& item = layout.item_of(part);
        if (!item.solid || !is_solid(item.role)) continue;
        for (const Visual& visual : looks[part.mould]) {
            if (!visual.sheet().outline.empty()) boxes[index].add(part.to_level.box(visual.box()));
        }
    }
    return boxes;
}

}  // namespace

Neighbours::Neighbours(const Plan& plan, const Layout& layout, const std::vector<Look>& looks, Grid grid)
    : plan_(plan),
      layout_(layout),
      looks_(looks),
      grid_(grid),
      boxes_(boxes_of_solids(layout, looks)),
      tree_(boxes_),
      outlines_(boxes_.size()) {}

Heights Neighbours::heights_of(std::uint32_t part) const {
    const Item& item = layout_.item_of(layout_.parts[part]);
    const Heights span = item.look.back().figure.span.raised(plan_.groups.z(layout_.parts[part].group));
    const Box path = z_range(item.course.path);
    return {span.bottom + path.low.x, span.top + path.high.x};
}

std::vector<std::uint32_t> Neighbours::near(std::uint32_t part, const Box& box, double reach) const {
    const Part& own = layout_.parts[part];
    const Heights depth = heights_of(part);
    std::vector<std::uint32_t> found;
    tree_.for_each_in(box.grown(reach), [&](std::uint32_t index) {
        const Part& other = layout_.parts[index];
        const Heights theirs = heights_of(index);
        const bool is_alike =
            (layout_.item_of(own).role == Role::floor) == (layout_.item_of(other).role == Role::floor);
        if (index != part && other.body == own.body && is_alike && theirs.bottom <= depth.top &&
            theirs.top >= depth.bottom)
            found.push_back(index);
        return true;
    });
    return found;
}

const Neighbours::Indexed& Neighbours::outline_of(std::uint32_t part) {
    if (outlines_[part]) return *outlines_[part];
    Rings rings;
    for (const Visual& visual : looks_[layout_.parts[part].mould])
        add_moved(visual.sheet().outline, visual.sheet().grid, layout_.parts[part].to_level, grid_, rings);
    return *(outlines_[part] = std::make_unique<Indexed>(polygon_boolean(rings, Inside::positive, grid_)));
}

bool Neighbours::touch(std::uint32_t one, std::uint32_t other, double reach, Rings& bars) {
    bool touches = false;
    for (const auto& [own, theirs] : {std::pair(one, other), std::pair(other, one)}) {
        const Box box = boxes_[theirs].grown(reach);
        const EdgeTree& tree = outline_of(theirs).tree;
        // An outline that is outside stays so until it crosses, and windings are slow to count.
        std::optional<std::uint32_t> known_outside;
        outline_of(own).tree.for_each_in({grid_.snap(box.low), grid_.snap(box.high)}, [&](const Edge& edge) {
            tree.for_each_in(touches ? GridBox{edge.from, edge.from} : edge.box(),
                             [&](const Edge& crossed) { touches = touches || cross_properly(edge, crossed); });
            const Vec2 corner = as_vec2(edge.from);
            const std::optional<Edge> nearest = tree.nearest(corner, reach / grid_.step());
            if (!nearest && touches) return;
            const bool is_within = (nearest || known_outside != edge.from_index) && tree.winding_at(edge.from) > 0;
            known_outside = nearest || is_within ? std::nullopt : std::optional(edge.to_index);
            touches = touches || nearest || is_within;
            const Vec2 gap = nearest ? nearest->nearest_to(corner) - corner : Vec2{};
            if (is_within || length(gap) == 0) return;
            const Vec2 along = normalized(gap) * 2;
            const Vec2 across = turned_left(along);
            for (const Vec2 point : {corner - along - across, corner + gap + along - across,
                                     corner + gap + along + across, corner - along + across})
                bars.add(Grid::nearest(point));
            bars.close_ring();
        });
    }
    return touches;
}

void Neighbours::add_within(std::uint32_t part, Vec2 from, Vec2 to, std::vector<Shares>& within) {
    const EdgeTree& tree = outline_of(part).tree;
    const Edge segment{grid_.snap(from), grid_.snap(to), 0, 0};
    if (segment.from == segment.to) return;
    const Vec2 start = as_vec2(segment.from);
    const Vec2 way = as_vec2(segment.to) - start;
    std::vector<double> shares{0, 1};
    tree.for_each_in(segment.box(), [&](const Edge& edge) {
        if (const std::optional<Vec2> crossing = crossing_of(segment, edge))
            shares.push_back(dot(*crossing - start, way) / dot(way, way));
    });
    std::ranges::sort(shares);
    for (std::size_t end = 1; end < shares.size(); ++end) {
        const double middle = (shares[end - 1] + shares[end]) / 2;
        if (shares[end] > shares[end - 1] && tree.winding_at(Grid::nearest(start + way * middle)) > 0)
            within.push_back({shares[end - 1], shares[end]});
    }
}

}  // namespace splinebake
