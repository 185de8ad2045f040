#include "bake/collider_modes.hpp"

#include "polygon/convex.hpp"
#include "polygon/region.hpp"
#include "threads/parallel.hpp"

namespace splinebake {
namespace {

/// What colliders must have in common to become one.
struct Likeness {
    double lowest_z, highest_z, depth;
    PhysicsMaterial physics;

    friend auto operator<=>(const Likeness&, const Likeness&) = default;
};

/// The parts that are alike, in the order in which each kind first appears.
std::vector<std::vector<std::uint32_t>> group_alike(const Level& level, const LevelMeshes& meshes) {
    std::map<Likeness, std::size_t> kinds;
    std::vector<std::vector<std::uint32_t>> groups;
    for (std::uint32_t index = 0; index < meshes.parts.size(); ++index) {
        const Part& part = meshes.parts[index];
        if (!meshes.is_collider(part)) continue;
        const Shape& shape = meshes.shape_of(part);
        const double z = level.placement_z(part.group);
        const Likeness likeness{shape.lowest_z + z, shape.highest_z + z, shape.depth,
                                physics_of(level.lines[shape.line].settings.properties)};
        const auto [kind, is_new] = kinds.try_emplace(likeness, groups.size());
        if (is_new) groups.emplace_back();
        groups[kind->second].push_back(index);
    }
    return groups;
}

LevelMeshes merged(const Level& level, LevelMeshes meshes, const std::optional<PlayArea>& play_area) {
    const Grid grid = collider_grid_of(meshes.shapes, meshes.parts);
    const std::vector<std::vector<std::uint32_t>> groups = group_alike(level, meshes);
    const bool is_united = groups.size() == 1 && play_area && play_area->has_all_walls;
    for (const std::vector<std::uint32_t>& group : groups) {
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
                    .solid = mesh_region(std::move(region), grid),
                    .lowest_z = first.lowest_z + z,
                    .highest_z = first.highest_z + z,
                    .depth = first.depth,
                    .uses = 1,
                    .merged_parts = group};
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
    return group_alike(level, meshes).size() <= 1;
}

LevelMeshes with_collider_mode(const Level& level, LevelMeshes meshes, const std::optional<PlayArea>& play_area,
                               const BakeOptions& options) {
    if (options.colliders == Colliders::merged) meshes = merged(level, std::move(meshes), play_area);
    const EngineProfile& engine = profile_of(options.engine);
    const bool cuts_colliders = options.colliders == Colliders::convex || engine.convex_colliders;
    const bool cuts_triggers = cuts_colliders || engine.convex_triggers;
    std::vector<bool> is_cut(meshes.shapes.size());
    for (Part& part : meshes.parts) {
        const Shape& shape = meshes.shape_of(part);
        if (options.colliders == Colliders::none && part.is_collider(shape)) part.keeps_solid = false;
        if (part.has_solid(shape) && (shape.is_trigger ? cuts_triggers : cuts_colliders)) is_cut[part.shape] = true;
    }
    parallel_for(cuts_triggers ? is_cut.size() : 0, is_cut.size() > 50 ? options.threads : 1, [&](std::size_t shape) {
        if (is_cut[shape]) cut_into_pieces(meshes.shapes[shape], options.max_convex_vertices);
    });
    return meshes;
}

}  // namespace splinebake
