#include "bake/collider_modes.hpp"

#include "bake/joined_sweeps.hpp"
#include "bake/surfaces.hpp"
#include "polygon/convex.hpp"
#include "polygon/region.hpp"
#include "threads/parallel.hpp"

namespace splinebake {
namespace {

/// What colliders must have in common to become one.
struct Likeness {
    double lowest_z, highest_z, depth;
    bool is_floor;
    PhysicsMaterial physics;

    friend auto operator<=>(const Likeness&, const Likeness&) = default;
};

/// The fixed prisms that are alike, in the order in which each kind first appears.
std::vector<std::vector<std::uint32_t>> group_alike(const Level& level, const LevelMeshes& meshes, Colliders mode) {
    std::map<Likeness, std::size_t> kinds;
    std::vector<std::vector<std::uint32_t>> groups;
    for (std::uint32_t index = 0; index < meshes.parts.size(); ++index) {
        const Part& part = meshes.parts[index];
        const Shape& shape = meshes.shape_of(part);
        if (!meshes.is_collider(part) || part.body != BodyType::fixed || !shape.swept.empty()) continue;
        const double z = level.placement_z(part.group);
        const Likeness likeness{
            shape.lowest_z + z, shape.highest_z + z, shape.depth, shape.is_floor,
            mode == Colliders::seamless ? PhysicsMaterial{} : physics_of(level.lines[shape.line].settings.properties)};
        const auto [kind, is_new] = kinds.try_emplace(likeness, groups.size());
        if (is_new) groups.emplace_back();
        groups[kind->second].push_back(index);
    }
    return groups;
}

/// The first group of walls, if it has them all.
const std::vector<std::uint32_t>* group_of_all_walls(const LevelMeshes& meshes,
                                                     const std::vector<std::vector<std::uint32_t>>& groups) {
    const auto is_wall = [&](const Part& part) { return meshes.is_wall(part); };
    const auto first = std::ranges::find_if(groups, [&](const auto& group) { return is_wall(meshes.parts[group[0]]); });
    return first != groups.end() && std::cmp_equal(std::ranges::count_if(meshes.parts, is_wall), first->size())
               ? &*first
               : nullptr;
}

LevelMeshes merged(const Level& level, LevelMeshes meshes, const std::optional<PlayArea>& play_area,
                   const BakeOptions& options) {
    const Grid grid = collider_grid_of(meshes.shapes, meshes.parts);
    const std::vector<std::vector<std::uint32_t>> groups = group_alike(level, meshes, options.colliders);
    const auto* all_walls = play_area && play_area->has_all_walls ? group_of_all_walls(meshes, groups) : nullptr;
    for (const std::vector<std::uint32_t>& group : groups) {
        const bool is_united = &group == all_walls;
        Part whole{static_cast<std::uint32_t>(meshes.shapes.size())};
        Rings region;
        for (const std::uint32_t index : group) {
            Part& part = meshes.parts[index];
            if (!is_united) add_placed_solid(meshes.shape_of(part), part, grid, region);
            part.keeps_solid = false;
            whole.is_left_out = whole.is_left_out || part.is_left_out;
        }
        region = is_united ? play_area->walls : polygon_boolean(region, Inside::positive, grid);
        // A crack between two bridges would be a pair of inner walls.
        fill_thin_holes(region, default_tolerance / grid.step(), grid);

        const Shape& first = meshes.shape_of(meshes.parts[group[0]]);
        const double z = level.placement_z(meshes.parts[group[0]].group);
        Shape shape{.line = first.line,

                    .lowest_z = first.lowest_z + z,
                    .highest_z = first.highest_z + z,
                    .depth = first.depth,
                    .uses = 1,
                    .merged_parts = group,
                    .is_floor = first.is_floor};
        // Convex pieces have no table of surfaces.
        if (options.wants_convex(false)) {
            shape.solid = mesh_region(std::move(region), grid);
        } else {
            mesh_by_surface(level, meshes, std::move(region), grid, shape);
        }
        meshes.shapes.push_back(std::move(shape));
        meshes.parts.push_back(whole);
    }
    return meshes;
}

void cut_into_pieces(Shape& shape, std::size_t max_vertices) {
    const Rings pieces = convex_pieces(shape.solid.outline.points, shape.solid.triangles, max_vertices);
    shape.pieces.reserve(pieces.size());
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        Sheet& piece = shape.pieces.emplace_back(Sheet{shape.solid.grid});
        piece.outline.add_ring(pieces[index]);
        piece.box = bounds(piece.outline, piece.grid);
        for (std::uint32_t corner = 2; corner < pieces[index].size(); ++corner)
            piece.triangles.push_back({0, corner - 1, corner});
    }
}

}  // namespace

bool colliders_are_alike(const Level& level, const LevelMeshes& meshes) {
    return group_alike(level, meshes, Colliders::merged).size() <= 1;
}

bool walls_become_one(const Level& level, const LevelMeshes& meshes, Colliders mode) {
    return group_of_all_walls(meshes, group_alike(level, meshes, mode)) != nullptr;
}

LevelMeshes with_collider_mode(const Level& level, LevelMeshes meshes, const std::optional<PlayArea>& play_area,
                               const BakeOptions& options) {
    if (options.unites_colliders()) meshes = merged(level, std::move(meshes), play_area, options);
    if (options.unites_colliders() && !options.wants_convex(false))
        meshes = with_joined_sweeps(level, std::move(meshes), options.colliders);
    const bool cuts_triggers = options.wants_convex(true);

    std::vector<bool> is_cut(meshes.shapes.size());
    for (Part& part : meshes.parts) {
        const Shape& shape = meshes.shape_of(part);
        if (options.colliders == Colliders::none && part.is_collider(shape)) part.keeps_solid = false;
        if (part.has_solid(shape) && !shape.solid.empty() && options.wants_convex(shape.is_trigger))
            is_cut[part.shape] = true;
    }
    parallel_for(cuts_triggers ? is_cut.size() : 0, is_cut.size() > 50 ? options.threads : 1, [&](std::size_t shape) {
        if (is_cut[shape]) cut_into_pieces(meshes.shapes[shape], options.max_convex_vertices);
    });
    return meshes;
}

}  // namespace splinebake
