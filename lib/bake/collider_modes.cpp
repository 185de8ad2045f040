#include "bake/collider_modes.hpp"

#include "platform/parallel.hpp"
#include "polygon/convex.hpp"
#include "polygon/region.hpp"

namespace splinebake {
namespace {

/// What colliders must have in common to become one.
struct Likeness {
    double lowest_z, highest_z, depth;
    PhysicsMaterial physics;

    friend auto operator<=>(const Likeness&, const Likeness&) = default;
};

/// The parts that are alike, in the order in which each kind first appears.
std::vector<std::vector<std::size_t>> group_alike(const BakedLevel& baked) {
    std::map<Likeness, std::size_t> kinds;
    std::vector<std::vector<std::size_t>> groups;
    for (std::size_t index = 0; index < baked.parts.size(); ++index) {
        const Part& part = baked.parts[index];
        if (!baked.is_collider(part)) continue;
        const Shape& shape = baked.shape_of(part);
        const double z = baked.level.placement_z(part.group);
        const Likeness likeness{shape.lowest_z + z, shape.highest_z + z, shape.depth,
                                physics_of(baked.line_of(part).settings.properties)};
        const auto [kind, is_new] = kinds.try_emplace(likeness, groups.size());
        if (is_new) groups.emplace_back();
        groups[kind->second].push_back(index);
    }
    return groups;
}

Rings union_of(const BakedLevel& baked, const std::vector<std::size_t>& parts, Grid grid) {
    Rings rings;
    for (const std::size_t index : parts) {
        const Sheet& solid = baked.shape_of(baked.parts[index]).solid;
        add_moved(solid.outline, solid.grid, baked.parts[index].to_level, grid, rings);
    }
    return resolve(rings, Inside::positive, grid);
}

void merge(BakedLevel& baked) {
    const Grid grid = baked.collider_grid();
    const std::vector<std::vector<std::size_t>> groups = group_alike(baked);
    for (const std::vector<std::size_t>& group : groups) {
        const bool is_united = groups.size() == 1 && baked.play_area && baked.play_area->has_all_walls;
        Rings region = is_united ? baked.play_area->walls : union_of(baked, group, grid);
        std::vector<std::size_t> counted = group;
        const bool is_left_out =
            std::erase_if(counted, [&](std::size_t part) { return baked.parts[part].is_left_out; }) > 0;
        if (is_left_out) baked.remnants.append(union_of(baked, counted, baked.play_area->grid));
        // A crack between two bridges would be a pair of inner walls.
        fill_thin_holes(region, default_tolerance / grid.step(), grid);

        const Part first = baked.parts[group[0]];
        Line line{.name = "merged", .location = baked.line_of(first).location};
        line.settings.properties = baked.line_of(first).settings.properties;
        for (const std::size_t index : group) {
            const Properties& own = baked.line_of(baked.parts[index]).settings.properties;
            std::erase_if(line.settings.properties, [&](const auto& property) {
                const bool is_physics = property.first == "friction" || property.first == "restitution";
                return !is_physics && (!own.contains(property.first) || own.at(property.first) != property.second);
            });
            baked.parts[index].keeps_solid = false;
        }
        const Shape& model = baked.shape_of(first);
        const double z = baked.level.placement_z(first.group);
        Shape shape{.line = static_cast<std::uint32_t>(baked.level.lines.size()),
                    .solid = mesh_region(std::move(region), grid),
                    .lowest_z = model.lowest_z + z,
                    .highest_z = model.highest_z + z,
                    .depth = model.depth,
                    .uses = 1};
        baked.level.lines.push_back(std::move(line));
        baked.parts.push_back({.shape = static_cast<std::uint32_t>(baked.shapes.size()), .is_left_out = is_left_out});
        baked.shapes.push_back(std::move(shape));
    }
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

bool colliders_are_alike(const BakedLevel& baked) { return group_alike(baked).size() <= 1; }

void apply_collider_mode(BakedLevel& baked, const BakeOptions& options) {
    if (options.colliders == Colliders::merged) merge(baked);
    baked.has_colliders = options.colliders != Colliders::none;
    // Unreal fills in a concave collider, and no engine's triangle mesh has an inside for a trigger to sense.
    const bool cuts_colliders = options.colliders == Colliders::convex || options.engine == Engine::unreal;
    const bool cuts_triggers = cuts_colliders || options.engine == Engine::godot || options.engine == Engine::khr;
    std::vector<bool> is_cut(baked.shapes.size());
    for (Part& part : baked.parts) {
        if (options.colliders == Colliders::none && baked.is_collider(part)) part.keeps_solid = false;
        if (baked.has_solid(part) && (baked.is_collider(part) ? cuts_colliders : cuts_triggers))
            is_cut[part.shape] = true;
    }
    if (!cuts_triggers) return;
    parallel_for(is_cut.size(), is_cut.size() > 50 ? options.threads : 1, [&](std::size_t shape) {
        if (is_cut[shape]) cut_into_pieces(baked.shapes[shape], options.max_convex_vertices);
    });
}

}  // namespace splinebake
