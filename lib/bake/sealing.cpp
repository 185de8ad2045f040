#include "bake/sealing.hpp"

#include "bake/collider_modes.hpp"
#include "bake/recipe.hpp"
#include "enclosure/bridges.hpp"
#include "enclosure/checks.hpp"

namespace splinebake {
namespace {

Wall describe_wall(const BakedLevel& baked, const Part& part) {
    const Line& line = baked.line_of(part);
    const Transform placement = baked.level.placement(part.group);
    const Recipe recipe = recipe_for(line);
    Wall wall{line.role,
              &line,
              baked.level.instance_round(part.group),
              placement * line.transform,
              0,
              recipe.solid_area != SolidArea::none};
    if (!recipe.solid_stroke) return wall;
    double thinnest = std::numeric_limits<double>::infinity();
    for (const Subpath& subpath : line.path) {
        if (subpath.profile.empty()) thinnest = std::min(thinnest, 1.0);
        for (const KnotProfile& knot : subpath.profile) thinnest = std::min(thinnest, knot.width);
    }
    wall.stroke_width = recipe.solid_stroke->width * thinnest *
                        (recipe.solid_stroke->in_metres ? placement : wall.to_level).smallest_stretch();
    return wall;
}

/// The colliders as they will be stored. `parts` receives the part behind each wall.
Footprints gather(const BakedLevel& baked, std::vector<std::uint32_t>& parts) {
    Footprints footprints{baked.collider_grid()};
    parts.clear();
    std::size_t point_count = 0;
    for (std::uint32_t index = 0; index < baked.parts.size(); ++index) {
        const Part& part = baked.parts[index];
        if (!baked.is_collider(part)) continue;
        point_count += baked.shape_of(part).solid.outline.points.size();
        parts.push_back(index);
    }
    if (point_count > max_footprint_points)
        throw TooComplex("the outlines pass the limit of 64 million points; use a larger tolerance or fewer instances");
    footprints.rings.points.reserve(point_count);
    for (const std::uint32_t index : parts) {
        const Part& part = baked.parts[index];
        const Sheet& solid = baked.shape_of(part).solid;
        Wall& wall = footprints.walls.emplace_back(describe_wall(baked, part));
        wall.first_ring = static_cast<std::uint32_t>(footprints.rings.size());
        add_moved(solid.outline, solid.grid, part.to_level, footprints.grid, footprints.rings);
        wall.end_ring = static_cast<std::uint32_t>(footprints.rings.size());
    }
    return footprints;
}

void add_bridges(BakedLevel& baked, Part& part, const Rings& patches, Grid patch_grid) {
    if (baked.shapes[part.shape].uses > 1) {
        --baked.shapes[part.shape].uses;
        Shape own = baked.shapes[part.shape];
        own.uses = 1;
        part.shape = static_cast<std::uint32_t>(baked.shapes.size());
        baked.shapes.push_back(std::move(own));
    }
    Sheet& solid = baked.shapes[part.shape].solid;
    const Transform to_shape = part.to_level.inverse();
    // A bridge can reach further than the shape's grid does.
    const Grid grid = solid.grid.coarser(Grid::reaching(to_shape.box(bounds(patches, patch_grid)).reach() / 1.9));
    Rings rings;
    add_moved(solid.outline, solid.grid, {}, grid, rings);
    add_moved(patches, patch_grid, to_shape, grid, rings);
    solid = mesh_region(resolve(rings, Inside::positive, grid), grid);
}

}  // namespace

void seal_and_check(BakedLevel& baked, const BakeOptions& options) {
    const auto has = [&](Role role) {
        return std::any_of(baked.shapes.begin(), baked.shapes.end(),
                           [&](const Shape& shape) { return baked.level.lines[shape.line].role == role; });
    };
    const std::vector<Marker>& markers = baked.level.markers;
    const bool merges = options.colliders == Colliders::merged;
    const bool needs_union = options.wants_play_area || merges || options.require_enclosed || options.snap ||
                             options.agent_radius > 0 || has(Role::arena);
    const bool has_spawn =
        std::any_of(markers.begin(), markers.end(), [](const Marker& marker) { return marker.is_spawn(); });
    if (!needs_union && !(options.check && (has_spawn || has(Role::island) || options.max_step > 0))) return;

    const double snap = options.snap.value_or(default_snap);
    std::vector<std::uint32_t> parts;
    Footprints footprints = gather(baked, parts);
    std::optional<WallUnion> united;
    std::optional<Enclosure> enclosure;
    if (needs_union) {
        WallUnion& first = united.emplace(footprints);
        // One merged collider is this very union, so its seams are shut already, and a patch would only be a bump.
        if (merges && colliders_are_alike(baked)) first.seams.clear();
        const auto store = [&](const Bridges& bridges) {
            if (bridges.empty()) return;
            for (const auto& [wall, patches] : bridges)
                add_bridges(baked, baked.parts[parts[wall]], patches, footprints.grid);
            // What is proved must be what is stored, so the bridged colliders are united afresh.
            footprints = gather(baked, parts);
            united.emplace(footprints);
        };
        store(find_bridges(footprints, first, snap));
        store(find_outer_bridges(footprints, united->faces, snap));
        baked.play_area = enclosure.emplace(footprints, united->faces, markers).play_area();
    }
    if (!options.check) return;
    const CheckOptions checks{options.require_enclosed, snap, options.agent_radius, options.max_step};
    for (Diagnostic& found : check_level(baked.level, footprints, enclosure ? &*enclosure : nullptr, checks)) {
        baked.diagnostics.push_back(std::move(found));
    }
}

}  // namespace splinebake
