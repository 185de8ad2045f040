#include "road/leg.hpp"

#include "look/finisher.hpp"
#include "mesh/cutting.hpp"
#include "polygon/region.hpp"
#include "sweep/welding.hpp"

namespace splinebake::road {
namespace {

Item as_sweep(Item item, bool has_caps) {
    const bool is_upright = item.role != Role::floor;
    for (Coating& coating : item.look) {
        const auto* bevelled = std::get_if<Bevelled>(&coating.finish);
        if (!coating.figure.swept)
            coating.figure.swept = Swept{Swept::Slab{bevelled != nullptr ? bevelled->radius : 0}, is_upright};
    }
    if (item.solid && !item.solid->figure.swept) {
        item.solid->figure.swept = Swept{Swept::Slab{}, is_upright};
        item.solid->follows_heights = true;
    }
    if (!has_caps) item.course.cap = Cap::butt;
    return item;
}

/// What to keep of a box. The cut goes a hair into the polygons, so that no crack is left beside them.
Rings kept_beside(std::span<const std::vector<Vec3>> polygons, const Transform& to_level, const Box& box, Grid grid) {
    const Transform to_own = to_level.inverse();
    Rings rings;
    for (std::vector<Vec3> polygon : polygons) {
        for (Vec3& corner : polygon) corner = with_z(to_own.point(corner.xy()), 0);
        keep_within(box.grown(32 * grid.step()), polygon);
        add_ring(polygon, {}, grid, rings);
    }
    return all_but(shrunk_by_a_hair(united_patches(rings, 8, grid), grid), box, grid);
}

/// Rounding can turn a sliver of a wall or an underside to face up. Unlike one of the top, it adjoins no broad facet.
void drop_strays(const TriangleMesh& mesh, std::vector<Facet>& facets) {
    const double thinnest = 4 * finest_grid_of(mesh).step();
    std::vector<bool> is_on_top(mesh.positions.size());
    for (const Facet& facet : facets) {
        if (mean_width(facet.corners) < thinnest) continue;
        for (const std::uint32_t vertex : mesh.triangles[facet.triangle]) is_on_top[vertex] = true;
    }
    std::erase_if(facets, [&](const Facet& facet) {
        const auto [a, b, c] = mesh.triangles[facet.triangle];
        return std::ranges::count(std::array<bool, 3>{is_on_top[a], is_on_top[b], is_on_top[c]}, true) < 2;
    });
}

}  // namespace

Leg Paver::whole(std::uint32_t part) const {
    const std::uint32_t mould = layout_.parts[part].mould;
    return {{part, looks_[mould], volumes_[mould]}};
}

Leg Paver::swept(std::uint32_t part, Spans spans, bool has_caps) const {
    const std::uint32_t index = layout_.parts[part].mould;
    const Item item = as_sweep(item_of(part), has_caps);
    Mould mould = layout_.moulds[index];
    mould.item = &item;
    mould.cuts.spans = std::make_shared<const Spans>(std::move(spans));
    Shaper shaper(mould);
    std::optional<Vec3> tight_bend;
    Look look = looks_[index].empty() ? Look{} : look_of(shaper, tight_bend);
    return {{part, std::move(look), volume_of(shaper, pieces_of_(item), tight_bend)}};
}

Facets Paver::tops_of(const Leg& leg, Aspect aspect) const {
    const Part& part = layout_.parts[leg.part];
    std::vector<Facet> facets;
    const auto add = [&](const TriangleMesh& mesh) {
        std::vector<Facet> own;
        add_facets(mesh, part.to_level, plan_.groups.z(part.group), 0, own);
        drop_strays(mesh, own);
        facets.insert(facets.end(), own.begin(), own.end());
    };
    if (aspect == solid) add(mesh_of(leg.volume));
    for (const Visual& visual : aspect == seen ? leg.look : std::span<const Visual>{}) {
        // A skin's strips lie over the edge, and are no part of the road.
        if (visual.is_sweep() || !visual.sheet().outline.empty() || visual.layer == 0) add(visual.mesh());
    }
    return Facets(std::move(facets));
}

void Paver::trim(Leg& leg, Aspect aspect, std::span<const std::vector<Vec3>> polygons) const {
    const Transform& to_level = layout_.parts[leg.part].to_level;
    if (polygons.empty()) return;
    if (aspect == seen) {
        for (Visual& visual : leg.look) {
            const TriangleMesh mesh = visual.mesh();
            const Grid grid = finest_grid_of(mesh);
            visual.remodel(cut_mesh(mesh, kept_beside(polygons, to_level, bounds(mesh).plan, grid), grid));
        }
        return drop_empty(leg.look);
    }
    const Grid grid = grid_of(leg.volume);
    Rings kept = kept_beside(polygons, to_level, box_of(leg.volume), grid);
    if (auto* prism = std::get_if<Prism>(&leg.volume)) {
        kept.append(prism->sheet.outline);
        prism->sheet = mesh_region(polygon_boolean(kept, Inside::twice, grid), grid);
    } else {
        leg.volume = cut_solid(std::get<Solid>(leg.volume), kept);
    }
}

Solid Paver::as_solid(const Leg& leg) const {
    const auto* prism = std::get_if<Prism>(&leg.volume);
    if (prism == nullptr) return std::get<Solid>(leg.volume);
    SolidBuilder builder(prism->sheet.grid, pieces_of_(item_of(leg.part)).has_value());
    if (!prism->sheet.empty()) builder.add_slab(prism->sheet, {}, prism->span.bottom, prism->span.top);
    return builder.finish();
}

void Paver::ease(Leg& leg, Aspect aspect, const Easing& easing) const {
    const Transform& to_level = layout_.parts[leg.part].to_level;
    const Item& item = item_of(leg.part);
    if (aspect == seen) {
        for (Visual& visual : leg.look) {
            if (!easing.reaches(to_level.box(visual.box()))) continue;
            TriangleMesh mesh = visual.mesh();
            easing.apply(mesh, to_level, finest_grid_of(mesh), item.look[0].figure.fineness.tolerance);
            visual.remodel(std::move(mesh));
        }
        return;
    }
    if (box_of(leg.volume).empty() || !easing.reaches(to_level.box(box_of(leg.volume)))) return;
    Solid old = as_solid(leg);
    easing.apply(old.mesh, to_level, old.grid, item.fineness.tolerance);
    SolidBuilder builder(old.grid.coarser(finest_grid_of(old.mesh)), false);
    builder.add({.mesh = old.mesh});
    for (TriangleMesh& piece : old.pieces) {
        if (!easing.reaches(to_level.box(bounds(piece).plan))) {
            builder.add({.pieces = {std::move(piece)}});
            continue;
        }
        // Once it is bent it is no longer convex, so there is a piece under each triangle of its top.
        easing.apply(piece, to_level, old.grid, item.fineness.tolerance);
        const double lowest = bounds(piece).heights.low.x;
        std::vector<Facet> tops;
        add_facets(piece, {}, 0, 0, tops);
        for (const Facet& top : tops) {
            std::vector<LatticePoint> points;
            for (const Vec3 corner : top.corners) {
                for (const double z : {corner.z, std::max(lowest, corner.z - depth_of(item))})
                    points.push_back(snap_to_lattice(with_z(corner.xy(), z), old.grid));
            }
            builder.add_piece(points);
        }
    }
    leg.volume = builder.finish();
}

Remade Paver::joined(std::vector<Leg> legs) const {
    if (legs.size() == 1) return {legs[0].part, std::move(legs[0].look), std::move(legs[0].volume)};
    Remade whole{legs[0].part};
    for (Leg& leg : legs) std::ranges::move(leg.look, std::back_inserter(whole.look));
    std::erase_if(legs, [](const Leg& leg) { return box_of(leg.volume).empty(); });
    if (legs.empty()) return whole;
    Patchwork patchwork{Grid::reaching(0)};
    for (const Leg& leg : legs) patchwork.grid = patchwork.grid.coarser(grid_of(leg.volume));
    std::vector<TriangleMesh> pieces;
    for (std::uint32_t index = 0; index < legs.size(); ++index) {
        Solid own = as_solid(legs[index]);
        patchwork.add(own.mesh, {}, 0, std::array{index});
        std::ranges::move(own.pieces, std::back_inserter(pieces));
    }
    const Item& item = item_of(whole.part);
    if (item.role == Role::floor)
        weld_tops(patchwork, [&](std::uint32_t leg) {
            return WeldRule{1.5 * item.fineness.tolerance, depth_of(item), leg};
        });
    Solid all = patchwork.finish();
    all.pieces = std::move(pieces);
    whole.volume = std::move(all);
    return whole;
}

}  // namespace splinebake::road
