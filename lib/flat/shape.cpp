#include "flat/shape.hpp"

#include "collide/members.hpp"
#include "flat/pieces.hpp"
#include "flat/sturdy.hpp"
#include "geometry/box_tree.hpp"
#include "polygon/region.hpp"

namespace splinebake::flat {
namespace {

using Parts = std::span<const std::uint32_t>;

Footprints footprints_of(const BakedLevel& baked, Parts parts, Vec2 origin, Grid grid) {
    Footprints result{grid};
    for (const std::uint32_t part : parts) {
        const Volume& volume = baked.collision.solids.of_part(part);
        const Transform placement = Transform::translation(-origin) * baked.layout.parts[part].to_level;
        const auto first = static_cast<std::uint32_t>(result.rings.size());
        if (const Sheet* sheet = known_footprint(volume)) {
            add_moved(sheet->outline, sheet->grid, placement, grid, result.rings);
        } else {
            const Sheet silhouette = silhouette_of(std::get<Solid>(volume).mesh);
            Rings rings;
            add_moved(silhouette.outline, silhouette.grid, placement, grid, rings);
            result.rings.append(polygon_boolean(rings, Inside::positive, grid));
        }
        refuse_many_points(result.rings.points.size());
        result.walls.push_back({.item = &baked.item_of(part),
                                .first_ring = first,
                                .end_ring = static_cast<std::uint32_t>(result.rings.size())});
    }
    return result;
}

/// Says which line each edge of a shape's loops came from.
class EdgeNamer {
public:
    EdgeNamer(const Plan& plan, const Footprints& footprints)
        : plan_(plan), footprints_(footprints), boxes_(boxes_of(footprints)) {}

    void run(Shape& shape) {
        std::vector<std::pair<std::size_t, bool>> shared;
        shape.edge_surfaces.resize(shape.loops.size());
        for (std::size_t loop = 0; loop < shape.loops.size(); ++loop) {
            Box box;
            for (const Vec2 point : shape.loops[loop]) box.add(point);
            std::vector<std::uint32_t> near;
            bool differs = false;
            boxes_.for_each_in(box.grown(shortest_outline_edge), [&](std::uint32_t member) {
                near.push_back(member);
                differs = properties_of(member) != properties_of(near[0]);
                return !differs;
            });
            if (near.size() == 1) shape.edge_surfaces[loop].assign(shape.loops[loop].size(), surface_of(near[0]));
            if (near.size() != 1) shared.emplace_back(loop, differs);
        }
        if (shared.empty()) return;
        const Members members(footprints_);
        parallel_ranges(shared.size(), 16, [&](std::size_t first, std::size_t end) {
            for (const auto& [loop, differs] : std::span(shared).subspan(first, end - first))
                name_edges(members, differs, shape.loops[loop], shape.edge_surfaces[loop]);
        });
    }

private:
    const Properties& properties_of(std::uint32_t member) const { return footprints_.walls[member].item->properties; }
    std::uint32_t surface_of(std::uint32_t member) const {
        return static_cast<std::uint32_t>(footprints_.walls[member].item - plan_.items.data());
    }

    /// A straight edge gets a further point wherever the properties change along it.
    void name_edges(const Members& members, bool may_change, std::vector<Vec2>& loop,
                    std::vector<std::uint32_t>& surfaces) const {
        const Grid grid = footprints_.grid;
        const double shortest = shortest_outline_edge / grid.step();
        std::vector<Vec2> points;
        for (std::size_t edge = 0; edge < loop.size(); ++edge) {
            const Vec2 next = loop[(edge + 1) % loop.size()];
            const Vec2 from = grid.steps(loop[edge]);
            const Vec2 to = grid.steps(next);
            const double least = shortest / length(to - from);
            std::vector<double> ends = may_change ? members.corners_along(from, to, shortest) : std::vector<double>{};
            ends.push_back(1);
            double start = 0;
            for (const double end : ends) {
                if (start == 1 || (end < 1 && (end - start < least || 1 - end < least))) continue;
                const std::uint32_t member = members.along_edge(lerp(from, to, start), lerp(from, to, end));
                if (start == 0 || plan_.items[surfaces.back()].properties != properties_of(member)) {
                    points.push_back(lerp(loop[edge], next, start));
                    surfaces.push_back(surface_of(member));
                }
                start = end;
            }
        }
        loop = std::move(points);
    }

    const Plan& plan_;
    const Footprints& footprints_;
    BoxTree boxes_;
};

std::optional<Circle> circle_of(const Shape& shape) {
    constexpr std::size_t fewest_corners = 10;
    if (shape.loops.size() != 1 || shape.loops[0].size() < fewest_corners) return std::nullopt;
    const std::vector<Vec2>& loop = shape.loops[0];
    const Vec2 centre = mass_of(shape.loops, 1).centre;
    double nearest = HUGE_VAL;
    double furthest = 0;
    for (std::size_t edge = 0; edge < loop.size(); ++edge) {
        nearest =
            std::min(nearest, length(nearest_on_segment(centre, loop[edge], loop[(edge + 1) % loop.size()]) - centre));
        furthest = std::max(furthest, length(loop[edge] - centre));
    }
    const bool has_one_surface =
        std::ranges::count(shape.convex_surfaces, shape.convex_surfaces[0]) == std::ssize(shape.convex);
    if (furthest - nearest > same_surface || !has_one_surface) return std::nullopt;
    return Circle{centre, furthest};
}

Shape shape_within(const BakedLevel& baked, Loops loops, const Footprints& footprints, bool wants_convex) {
    Shape shape{std::move(loops)};
    if (shape.loops.empty() || footprints.rings.empty()) return {};
    if (wants_convex)
        add_pieces(baked.plan, footprints, std::min(baked.max_convex_vertices, most_piece_corners), shape);
    EdgeNamer(baked.plan, footprints).run(shape);
    return shape;
}

}  // namespace

Shape shape_of(const BakedLevel& baked, std::span<const std::uint32_t> parts, Vec2 origin) {
    Box box;
    for (const std::uint32_t part : parts)
        box.add(baked.layout.parts[part].to_level.box(box_of(baked.collision.solids.of_part(part))));
    // Within a metre, the margins that surfaces are told apart by must fit on the grid too.
    const Grid grid = Grid::reaching(Box{box.low - origin, box.high - origin}.reach() + 1);
    const Footprints footprints = footprints_of(baked, parts, origin, grid);
    PlayArea united{grid, polygon_boolean(footprints.rings, Inside::positive, grid)};
    united.bounds_play.resize(united.walls.size());
    Shape shape = shape_within(baked, make_outline(united).walls, footprints, true);
    if (!shape.convex.empty()) shape.circle = circle_of(shape);
    return shape;
}

Shape shape_of_walls(const BakedLevel& baked, const Outline& outline, bool wants_convex) {
    if (!baked.play_area) return {};
    std::vector<std::uint32_t> parts;
    for (std::uint32_t part = 0; part < baked.layout.parts.size(); ++part) {
        if (baked.use_of(part).is_wall()) parts.push_back(part);
    }
    return shape_within(baked, outline.walls, footprints_of(baked, parts, {}, baked.play_area->grid), wants_convex);
}

}  // namespace splinebake::flat
