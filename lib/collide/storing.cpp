#include "collide/storing.hpp"

#include "collide/joined_floors.hpp"
#include "collide/joined_sweeps.hpp"
#include "collide/surfaces.hpp"
#include "enclosure/bridges.hpp"
#include "polygon/convex.hpp"
#include "polygon/region.hpp"
#include "threads/parallel.hpp"

namespace splinebake {
namespace {

/// `all_walls`, if given, is the union of just these parts.
Union unite(const Plan& plan, const Layout& layout, const Solids& solids, Grouping::Group group, Grid grid,
            const Rings* all_walls, const Storage& storage) {
    Rings region;
    if (all_walls != nullptr) {
        region = *all_walls;
    } else if (group.has_gaps) {
        const Footprints footprints = solids.footprints(layout, group.parts, grid);
        WallUnion united(footprints);
        united.seams.clear();
        region = united.faces.region();
        for (const auto& [wall, patches] : find_seam_bridges(footprints, united, default_snap)) region.append(patches);
        region = polygon_boolean(region, Inside::positive, grid);
    } else {
        for (const std::uint32_t part : group.parts) solids.add_footprint(layout, part, grid, region);
        region = polygon_boolean(region, Inside::positive, grid);
    }
    // A crack between two bridges would be a pair of inner walls.
    fill_thin_holes(region, default_tolerance / grid.step(), grid);
    const std::uint32_t first = group.parts[0];
    Union united{
        Prism{{grid}, std::get<Prism>(solids.of_part(first)).span.raised(plan.groups.z(layout.parts[first].group))},
        std::move(group.parts)};
    // Convex pieces have no table of surfaces.
    if (storage.collider_pieces) {
        std::get<Prism>(united.volume).sheet = mesh_region(std::move(region), grid);
    } else {
        mesh_by_surface(layout, solids, std::move(region), grid, united);
    }
    return united;
}

void unite_prisms(const Plan& plan, const Layout& layout, std::vector<Grouping::Group> groups,
                  const std::optional<PlayArea>& play_area, const Storage& storage, Collision& collision) {
    const Solids& solids = collision.solids;
    const Grid grid = solids.grid(layout);
    const auto wall_count = static_cast<std::size_t>(std::ranges::count_if(solids.uses, &Solids::Use::is_wall));
    collision.unions.resize(groups.size());
    std::vector<double> sizes;
    sizes.reserve(groups.size());
    for (const Grouping::Group& group : groups) sizes.push_back(static_cast<double>(group.parts.size()));
    parallel_by_size(sizes, 32, [&](std::size_t index) {
        const std::vector<std::uint32_t>& parts = groups[index].parts;
        const bool has_all_walls =
            play_area && play_area->has_all_walls && solids.uses[parts[0]].is_wall() && parts.size() == wall_count;
        try {
            collision.unions[index] = unite(plan, layout, solids, std::move(groups[index]), grid,
                                            has_all_walls ? &play_area->walls : nullptr, storage);
        } catch (const TooComplex&) {
            // Nobody asked for this union, so the level is better baked without it than refused.
            if (!collision.are_joined) throw;
        }
    });
    if (std::erase_if(collision.unions, [](const Union& united) { return united.parts.empty(); }) > 0)
        collision.has_unjoined = true;
}

void split_prisms(const Layout& layout, const Storage& storage, Collision& collision) {
    std::map<Prism*, std::size_t> limits;
    const auto add = [&](Volume& volume, PieceLimit limit) {
        if (auto* prism = std::get_if<Prism>(&volume); prism != nullptr && limit) limits[prism] = *limit;
    };
    for (std::size_t part = 0; part < collision.is_stored.size(); ++part) {
        const Solids::Use& use = collision.solids.uses[part];
        if (collision.is_stored[part])
            add(collision.solids.volumes[use.volume], storage.pieces_of(layout.item_of(layout.parts[part])));
    }
    for (Union& united : collision.unions) add(united.volume, storage.collider_pieces);
    const std::vector<std::pair<Prism*, std::size_t>> tasks(limits.begin(), limits.end());
    parallel_ranges(tasks.size(), 32, [&](std::size_t first, std::size_t end) {
        for (const auto& [prism, limit] : std::span(tasks).subspan(first, end - first))
            prism->pieces = convex_sheets(prism->sheet, limit);
    });
}

}  // namespace

std::vector<Sheet> convex_sheets(const Sheet& sheet, std::size_t max_vertices) {
    const Rings rings = convex_pieces(sheet.outline.points, sheet.triangles.list(), max_vertices);
    std::vector<Sheet> pieces(rings.size(), {sheet.grid});
    for (std::size_t index = 0; index < rings.size(); ++index) {
        Sheet& piece = pieces[index];
        piece.outline.add_ring(rings[index]);
        piece.box = bounds(piece.outline, piece.grid);
        for (std::uint32_t corner = 2; corner < rings[index].size(); ++corner)
            piece.triangles.push_back({0, corner - 1, corner});
    }
    return pieces;
}

Collision store(const Plan& plan, const Layout& layout, Solids solids, Grouping grouping,
                const std::optional<PlayArea>& play_area, const Storage& storage) {
    Collision collision{.solids = std::move(solids),
                        .are_joined = storage.mode == Colliders::joined,
                        .has_unjoined = grouping.is_too_complex};
    unite_prisms(plan, layout, std::move(grouping.prisms), play_area, storage, collision);
    if (storage.unites() && !storage.collider_pieces) {
        join_sweeps(plan, layout, grouping.likeness, collision);
        try {
            join_floors(plan, layout, grouping.likeness, collision);
        } catch (const TooComplex&) {
            collision.has_unjoined = true;
        }
    }
    for (const Solids::Use& use : collision.solids.uses)
        collision.is_stored.push_back(use.kind == Solids::Kind::trigger ||
                                      (use.is_collider() && storage.mode != Colliders::none));
    for (const Union& united : collision.unions) {
        for (const std::uint32_t part : united.parts) collision.is_stored[part] = false;
    }
    split_prisms(layout, storage, collision);
    return collision;
}

}  // namespace splinebake
