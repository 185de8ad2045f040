#include "collide/storing.hpp"

#include "collide/joined_sweeps.hpp"
#include "collide/surfaces.hpp"
#include "polygon/convex.hpp"
#include "polygon/region.hpp"
#include "threads/parallel.hpp"

namespace splinebake {
namespace {

using PartLists = std::vector<std::vector<std::uint32_t>>;

/// The static prisms that may become one, in the order in which each kind first appears.
PartLists group_alike(const Plan& plan, const Layout& layout, const Solids& solids, Colliders mode) {
    std::map<std::tuple<Heights, Solids::Kind, PhysicsMaterial>, std::size_t> kinds;
    PartLists groups;
    for (std::uint32_t index = 0; index < layout.parts.size(); ++index) {
        const Part& part = layout.parts[index];
        const auto* prism = std::get_if<Prism>(&solids.of_part(index));
        if (!solids.uses[index].is_static() || prism == nullptr) continue;
        const auto [kind, is_new] = kinds.try_emplace(
            {prism->span.raised(plan.groups.z(part.group)), solids.uses[index].kind,
             mode == Colliders::seamless ? PhysicsMaterial{} : physics_of(layout.item_of(part).properties)},
            groups.size());
        if (is_new) groups.emplace_back();
        groups[kind->second].push_back(index);
    }
    return groups;
}

bool holds_all_walls(const Solids& solids, const std::vector<std::uint32_t>& group) {
    return solids.uses[group[0]].is_wall() &&
           std::cmp_equal(std::ranges::count_if(solids.uses, &Solids::Use::is_wall), group.size());
}

void unite_prisms(const Plan& plan, const Layout& layout, const std::optional<PlayArea>& play_area,
                  const Storage& storage, Collision& collision) {
    const Solids& solids = collision.solids;
    const Grid grid = solids.grid(layout);
    bool may_have_all_walls = play_area && play_area->has_all_walls;
    for (std::vector<std::uint32_t>& group : group_alike(plan, layout, solids, storage.mode)) {
        Rings region;
        if (play_area && solids.uses[group[0]].is_wall() && std::exchange(may_have_all_walls, false) &&
            holds_all_walls(solids, group)) {
            region = play_area->walls;
        } else {
            for (const std::uint32_t part : group) solids.add_footprint(layout, part, grid, region);
            region = polygon_boolean(region, Inside::positive, grid);
        }
        // A crack between two bridges would be a pair of inner walls.
        fill_thin_holes(region, default_tolerance / grid.step(), grid);

        const Heights span =
            std::get<Prism>(solids.of_part(group[0])).span.raised(plan.groups.z(layout.parts[group[0]].group));
        Union& united = collision.unions.emplace_back(Union{Prism{{grid}, span}, std::move(group)});
        // Convex pieces have no table of surfaces.
        if (storage.collider_pieces) {
            std::get<Prism>(united.volume).sheet = mesh_region(std::move(region), grid);
        } else {
            mesh_by_surface(layout, solids, std::move(region), grid, united);
        }
    }
}

void split_prisms(const Storage& storage, Collision& collision) {
    std::map<Prism*, std::size_t> limits;
    const auto add = [&](Volume& volume, PieceLimit limit) {
        if (auto* prism = std::get_if<Prism>(&volume); prism != nullptr && limit) limits[prism] = *limit;
    };
    for (std::size_t part = 0; part < collision.is_stored.size(); ++part) {
        const Solids::Use& use = collision.solids.uses[part];
        if (collision.is_stored[part])
            add(collision.solids.volumes[use.volume],
                use.is_collider() ? storage.collider_pieces : storage.trigger_pieces);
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
    const Rings rings = convex_pieces(sheet.outline.points, sheet.triangles, max_vertices);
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

bool walls_become_one(const Plan& plan, const Layout& layout, const Solids& solids, const Storage& storage) {
    if (!storage.unites()) return false;
    const PartLists groups = group_alike(plan, layout, solids, storage.mode);
    const auto first = std::ranges::find_if(groups, [&](const auto& group) { return solids.uses[group[0]].is_wall(); });
    return first != groups.end() && holds_all_walls(solids, *first);
}

Collision store(const Plan& plan, const Layout& layout, Solids solids, const std::optional<PlayArea>& play_area,
                const Storage& storage) {
    Collision collision{std::move(solids)};
    if (storage.unites()) unite_prisms(plan, layout, play_area, storage, collision);
    if (storage.unites() && !storage.collider_pieces) join_sweeps(plan, layout, storage.mode, collision);
    for (const Solids::Use& use : collision.solids.uses)
        collision.is_stored.push_back(use.kind == Solids::Kind::trigger ||
                                      (use.is_collider() && storage.mode != Colliders::none));
    for (const Union& united : collision.unions) {
        for (const std::uint32_t part : united.parts) collision.is_stored[part] = false;
    }
    split_prisms(storage, collision);
    return collision;
}

}  // namespace splinebake
