#include "look/inlays.hpp"

#include "mesh/cutting.hpp"
#include "mesh/facets.hpp"
#include "plan/blame.hpp"
#include "polygon/region.hpp"

namespace splinebake {
namespace {

/// Metres. What lies nearer than this under another face is cut away.
constexpr double inlaid_within = 0.021;

bool is_static_floor(const Layout& layout, const Part& part) {
    return part.body == no_body && layout.item_of(part).role == Role::floor;
}

/// One visual of one part, in painting order.
struct Shown {
    std::uint32_t part = 0, visual = 0;
    double rise = 0;
    double tolerance = 0;
    bool hides = false;
    bool is_thick = false;
    bool takes_inlays = false;
};

class Inlayer {
public:
    Inlayer(const Plan& plan, const Layout& layout, const Stack& stack) : layout_(layout), stack_(stack) {
        std::vector<Box> boxes;
        for (std::uint32_t index = 0; index < layout.parts.size(); ++index) {
            const Part& part = layout.parts[index];
            const Item& item = layout.item_of(part);
            if (part.body != no_body || item.model || plan.parallax_of(plan.placed[part.placed]) != 1 ||
                plan.groups.lean(part.group))
                continue;
            const Look& look = stack.looks[part.mould];
            for (std::uint32_t number = 0; number < look.size(); ++number) {
                const Visual& visual = look[number];
                const Stack::Shift& shift = stack.shifts[index];
                const double rise =
                    plan.groups.z(part.group) + shift.z + (shift.layer + visual.layer) * stack.layer_height;
                boxes.push_back(part.to_level.box(visual.box()));
                shown_.push_back({index, number, rise, item.look[0].figure.fineness.tolerance,
                                  is_opaque(visual.material, plan.textures), visual.is_thick(),
                                  item.role == Role::floor});
            }
        }
        std::vector<Facet> facets;
        const std::vector<bool> has_neighbour = overlapping(boxes);
        for (std::uint32_t index = 0; index < shown_.size(); ++index) {
            const Part& part = layout.parts[shown_[index].part];
            const std::size_t first = facets.size();
            if (has_neighbour[index])
                add_facets(stack.looks[part.mould][shown_[index].visual].mesh(), part.to_level, shown_[index].rise,
                           index, facets);
            ranges_.emplace_back(first, facets.size());
        }
        facets_ = Facets(std::move(facets));
    }

    std::vector<Refit> run() {
        // What lies on a floor takes inlays in its turn.
        const bool are_all_floors = std::ranges::all_of(shown_, &Shown::takes_inlays);
        for (std::size_t index = 0; index < shown_.size() && !are_all_floors; ++index) {
            if (!is_static_floor(layout_, layout_.parts[shown_[index].part])) continue;
            for (const Facet& lower : facets_of(index))
                covers_of(lower, [&](const Facet& upper, auto&&) { shown_[upper.owner].takes_inlays = true; });
        }
        std::vector<std::optional<TriangleMesh>> meshes(shown_.size());
        std::vector<double> sizes;
        for (std::size_t index = 0; index < shown_.size(); ++index)
            sizes.push_back(shown_[index].takes_inlays ? static_cast<double>(facets_of(index).size()) : 0);
        parallel_by_size(sizes, 1024, [&](std::size_t index) {
            if (sizes[index] > 0)
                blaming(layout_.item_of(layout_.parts[shown_[index].part]), [&] { meshes[index] = cut(index); });
        });
        std::vector<Refit> refits;
        for (std::size_t index = 0; index < shown_.size(); ++index) {
            std::optional<TriangleMesh>& mesh = meshes[index];
            if (!mesh) continue;
            const Shown& own = shown_[index];
            if (refits.empty() || refits.back().part != own.part)
                refits.push_back({own.part, stack_.looks[layout_.parts[own.part].mould]});
            refits.back().look[own.visual].remodel(std::move(*mesh));
        }
        for (Refit& refit : refits) drop_empty(refit.look);
        return refits;
    }

private:
    std::span<const Facet> facets_of(std::size_t shown) const {
        return std::span(facets_.all()).subspan(ranges_[shown].first, ranges_[shown].second - ranges_[shown].first);
    }

    /// Calls visit(upper, polygon) with what each facet has just over another. Of two that are flush, the later is on
    /// top.
    template <class Visit>
    void covers_of(const Facet& lower, Visit visit) const {
        const Box box = lower.box();
        const double hair = 8 * Grid::reaching(box.reach()).step();
        facets_.for_each_in(box, [&](const Facet& upper) {
            if (upper.owner == lower.owner || !shown_[upper.owner].hides) return;
            const double flush =
                std::min(shown_[upper.owner].tolerance + shown_[lower.owner].tolerance, inlaid_within / 2);
            std::vector<Vec3> cover = upper.heights_over(lower);
            keep_within(Heights{upper.owner > lower.owner ? -flush : flush, inlaid_within}, cover);
            std::vector<Vec3> overlap = cover;
            lower.clip(overlap);
            if (!overlap.empty() && mean_width(overlap) > 0)
                visit(upper, std::pair(std::move(cover), mean_width(overlap) > hair));
        });
    }

    /// What is left of a facet.
    struct Rest {
        Rings region;
        std::vector<Triangle> triangles;
        Facets flat;  ///< What covers it and has no sides.
    };

    /// Nothing if all of it is left.
    std::optional<Rest> rest_of(const Facet& lower, const Transform& to_own, Grid grid) const {
        Rings covers;
        std::vector<Facet> flat;
        bool is_hidden = false;
        const Box reach = lower.box().grown(64 * grid.step());
        covers_of(lower, [&](const Facet& upper, std::pair<std::vector<Vec3>, bool> cover) {
            keep_within(reach, cover.first);
            add_ring(cover.first, to_own, grid, covers);
            is_hidden = is_hidden || cover.second;
            if (!shown_[upper.owner].is_thick) flat.push_back(upper);
        });
        if (!is_hidden) return std::nullopt;
        Rings rings;
        add_ring(lower.corners, to_own, grid, rings);
        rings.append(covers, true);
        rings = polygon_boolean(rings, Inside::positive, grid);
        std::vector<Triangle> triangles = triangulate(rings);
        return Rest{std::move(rings), std::move(triangles), Facets(std::move(flat))};
    }

    std::optional<TriangleMesh> cut(std::size_t index) const {
        const Shown& own = shown_[index];
        const Part& part = layout_.parts[own.part];
        const TriangleMesh whole = stack_.looks[part.mould][own.visual].mesh();
        const Grid grid = finest_grid_of(whole);
        const Transform to_own = part.to_level.inverse();
        const std::span<const Facet> facets = facets_of(index);
        std::vector<std::optional<Rest>> rests(facets.size());
        parallel_ranges(facets.size(), 256, [&](std::size_t first, std::size_t end) {
            for (std::size_t facet = first; facet < end; ++facet) rests[facet] = rest_of(facets[facet], to_own, grid);
        });
        if (std::ranges::none_of(rests, [](const auto& rest) { return rest.has_value(); })) return std::nullopt;
        TriangleMesh mesh = whole;
        for (std::size_t facet = 0; facet < facets.size(); ++facet) {
            if (const std::optional<Rest>& rest = rests[facet]) {
                mesh.triangles[facets[facet].triangle] = {};
                add_rest(whole, facets[facet], *rest, grid, mesh);
            }
        }
        std::erase(mesh.triangles, Triangle{});
        drop_unused_vertices(mesh);
        return mesh;
    }

    /// Adds what is left of a facet. A skirt rises from its cut edges to what has no sides, so that no slit shows.
    void add_rest(const TriangleMesh& whole, const Facet& lower, const Rest& left, Grid grid,
                  TriangleMesh& mesh) const {
        const Rings& rest = left.region;
        const Facets& flat = left.flat;
        const Shown& own = shown_[lower.owner];
        const Transform& to_level = layout_.parts[own.part].to_level;
        const auto add_vertex = [&](Vec2 place, const Facet& surface) {
            const auto on = [&](const Facet& facet) {
                return with_z(place, facet.z_at(to_level.point(place)) - own.rise);
            };
            add_blend(whole, whole.triangles[lower.triangle], on(lower), mesh);
            mesh.positions.push_back(as_float3(on(surface)));
            return static_cast<std::uint32_t>(mesh.positions.size() - 1);
        };
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        for (const GridPoint point : rest.points) add_vertex(grid.metres(point), lower);
        for (const auto& [a, b, c] : left.triangles) mesh.triangles.push_back({first + a, first + b, first + c});
        for (std::size_t ring = 0; ring < rest.size() && !flat.all().empty(); ++ring) {
            for (std::uint32_t from = rest.ends[ring] - 1, to = rest.begin_of(ring); to < rest.ends[ring];
                 from = to++) {
                const std::array ends{grid.metres(rest.points[from]), grid.metres(rest.points[to])};
                const Vec2 beyond = to_level.point((ends[0] + ends[1]) / 2 +
                                                   turned_left(normalized(ends[0] - ends[1])) * (3 * grid.step()));
                const Facet* upper = lower.distance_to(beyond) == 0 ? flat.top_at(beyond, 0) : nullptr;
                if (upper == nullptr || std::abs(upper->z_at(beyond) - lower.z_at(beyond)) < 2 * grid.step()) continue;
                const std::array tops{add_vertex(ends[0], *upper), add_vertex(ends[1], *upper)};
                if (mesh.positions[tops[0]] != mesh.positions[first + from])
                    mesh.triangles.push_back({first + from, tops[0], tops[1]});
                if (mesh.positions[tops[1]] != mesh.positions[first + to])
                    mesh.triangles.push_back({first + from, tops[1], first + to});
            }
        }
    }

    const Layout& layout_;
    const Stack& stack_;
    std::vector<Shown> shown_;
    std::vector<std::pair<std::size_t, std::size_t>> ranges_;  ///< Of the facets of each.
    Facets facets_;
};

}  // namespace

bool is_ground(const Plan& plan, const Layout& layout, const Part& part, const Look& look) {
    return is_static_floor(layout, part) && !layout.item_of(part).model &&
           std::ranges::all_of(look, [&](const Visual& visual) { return is_opaque(visual.material, plan.textures); });
}

std::vector<Refit> cut_inlays(const Plan& plan, const Layout& layout, const Stack& stack) {
    const auto is_seen_floor = [&](const Part& part) {
        return is_static_floor(layout, part) && !stack.looks[part.mould].empty();
    };
    return std::ranges::any_of(layout.parts, is_seen_floor) ? Inlayer(plan, layout, stack).run() : std::vector<Refit>{};
}

}  // namespace splinebake
