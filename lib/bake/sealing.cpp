#include "bake/sealing.hpp"

#include "bake/clips.hpp"
#include "bake/collider_modes.hpp"
#include "bake/recipe.hpp"
#include "bake/sweep_builder.hpp"
#include "enclosure/bridges.hpp"
#include "enclosure/checks.hpp"
#include "enclosure/heights.hpp"
#include "enclosure/islands.hpp"
#include "enclosure/relief.hpp"
#include "enclosure/snap.hpp"
#include "threads/parallel.hpp"

namespace splinebake {
namespace {

void add_relief(const Shape& shape, const Recipe& recipe, Grid grid, Plane plane, Wall& wall) {
    const Line& line = *wall.line;
    const Box heights = bounds(shape.swept.mesh).heights;
    wall.heights = {wall.z + heights.low.x, wall.z + heights.high.x};
    const Box section = section_box(line, recipe.solid_stroke.value_or(fallback_stroke), SweepUse::solid, plane);
    const double side = std::max(-section.low.x, section.high.x);
    // A tilt lifts one side, but never past the mesh's own bounds.
    const double lean = has_tilt(line.path) ? side : 0;
    const Heights round_line{
        std::max(section.low.y - lean, std::min(section.low.y, heights.low.x - shape.lowest_z)),
        std::min(section.high.y + lean, std::max(section.high.y, heights.high.x - shape.highest_z))};
    wall.relief = std::make_shared<Relief>(wall, grid, round_line,
                                           1.5 * side * (wall.to_level * line.transform.inverse()).largest_stretch());
}

/// Gives each swept wall the outline that it has in plan.
void outline_swept_walls(LevelMeshes& meshes, unsigned threads) {
    std::set<std::uint32_t> swept;
    for (const Part& part : meshes.parts) {
        if (meshes.is_wall(part) && !meshes.shape_of(part).swept.empty()) swept.insert(part.shape);
    }
    const std::vector<std::uint32_t> shapes(swept.begin(), swept.end());
    parallel_for(shapes.size(), threads, [&](std::size_t index) {
        Shape& shape = meshes.shapes[shapes[index]];
        shape.solid = footprint_of(shape.swept);
    });
}

Wall describe_wall(const Level& level, const Shape& shape, const Part& part, Grid grid, Plane plane) {
    const Line& line = level.lines[shape.line];
    const Transform placement = level.placement(part.group);
    const Recipe recipe = recipe_for(line);
    Wall wall{line.role,
              &line,
              level.enclosing_instance(part.group),
              placement * line.transform,
              0,
              recipe.solid_area != SolidArea::none};
    wall.z = level.placement_z(part.group);
    const double base = wall.z + shape.heights_for(shape.depth, plane).bottom;
    wall.heights = {base + shape.lowest_z, base + shape.highest_z + shape.depth};
    if (!shape.swept.empty()) add_relief(shape, recipe, grid, plane, wall);
    wall.centres = shape.centres;
    for (CentreLine& centre : wall.centres) {
        for (Vec2& point : centre.points) point = part.to_level.point(point);
    }
    if (!recipe.solid_stroke) return wall;
    Box widths;
    for (const Subpath& subpath : line.path) {
        if (subpath.profile.empty()) widths.add(Vec2{1});
        for (const KnotProfile& knot : subpath.profile) widths.add(Vec2{knot.width});
    }
    const Transform& stretch = recipe.solid_stroke->in_metres ? placement : wall.to_level;
    wall.stroke_width = recipe.solid_stroke->width * widths.low.x * stretch.smallest_stretch();
    wall.widest_stroke = recipe.solid_stroke->width * widths.high.x * stretch.largest_stretch();
    return wall;
}

/// A level's colliders as walls, with whatever patches they have been given.
class Walls {
public:
    Walls(const Level& level, const LevelMeshes& meshes, const BakeOptions& options)
        : meshes_(meshes),
          wants_pieces_(options.wants_convex(false)),
          described_{collider_grid_of(meshes.shapes, meshes.parts)} {
        for (std::uint32_t index = 0; index < meshes.parts.size(); ++index) {
            if (!meshes.is_wall(meshes.parts[index])) continue;
            parts_.push_back(index);
            described_.walls.push_back(describe_wall(level, meshes.shape_of(meshes.parts[index]), meshes.parts[index],
                                                     described_.grid, options.plane));
        }
    }

    /// With no rings.
    const Footprints& described() const { return described_; }
    std::uint32_t part_of(std::uint32_t wall) const { return parts_[wall]; }

    /// The colliders as they will be stored.
    Footprints footprints() const {
        std::size_t point_count = 0;
        for (std::uint32_t wall = 0; wall < parts_.size(); ++wall) point_count += solid_of(wall).outline.points.size();
        if (point_count > max_footprint_points)
            throw TooComplex(
                {"the outlines pass the limit of 64 million points", "use a larger tolerance or fewer instances"});
        Footprints footprints = described_;
        footprints.rings.points.reserve(point_count);
        for (std::uint32_t wall = 0; wall < parts_.size(); ++wall) {
            const Sheet& solid = solid_of(wall);
            footprints.walls[wall].first_ring = static_cast<std::uint32_t>(footprints.rings.size());
            add_moved(solid.outline, solid.grid, meshes_.parts[parts_[wall]].to_level, footprints.grid,
                      footprints.rings);
            footprints.walls[wall].end_ring = static_cast<std::uint32_t>(footprints.rings.size());
        }
        return footprints;
    }

    /// `patches` are in the level's space.
    void patch(std::uint32_t wall, const Rings& patches, Grid patch_grid) {
        if (patches.empty()) return;
        const Sheet& solid = solid_of(wall);
        const Transform to_shape = meshes_.parts[parts_[wall]].to_level.inverse();
        // A bridge can reach further than the shape's grid does.
        const Grid grid = solid.grid.coarser(Grid::reaching(to_shape.box(bounds(patches, patch_grid)).reach() / 1.9));
        Rings rings;
        add_moved(solid.outline, solid.grid, {}, grid, rings);
        Rings moved;
        add_moved(patches, patch_grid, to_shape, grid, moved);
        rings.append(moved);
        patched_[wall] = mesh_region(polygon_boolean(rings, Inside::positive, grid), grid);
        if (described_.walls[wall].relief)
            patch_sweep(wall, mesh_region(polygon_boolean(moved, Inside::positive, grid), grid));
    }

    /// Gives the patched solids to the level, each in a shape of its own.
    void store_patches(LevelMeshes& meshes) {
        for (auto& [wall, solid] : std::exchange(patched_, {})) {
            Part& part = meshes.parts[parts_[wall]];
            if (meshes.shapes[part.shape].uses > 1) {
                --meshes.shapes[part.shape].uses;
                Shape own = meshes.shapes[part.shape];
                own.uses = 1;
                part.shape = static_cast<std::uint32_t>(meshes.shapes.size());
                meshes.shapes.push_back(std::move(own));
            }
            meshes.shapes[part.shape].solid = std::move(solid);
            if (auto swept = patched_sweeps_.extract(wall)) meshes.shapes[part.shape].swept = std::move(swept.mapped());
        }
    }

private:
    /// Adds a shell of its own, at the heights that the wall has there.
    void patch_sweep(std::uint32_t index, const Sheet& patches) {
        const Wall& wall = described_.walls[index];
        const Part& part = meshes_.parts[parts_[index]];
        std::vector<float> heights;
        for (const GridPoint point : patches.outline.points) {
            const Vec2 place = part.to_level.point(patches.grid.metres(point));
            heights.push_back(static_cast<float>(wall.relief->line_z(described_.grid.steps(place)) - wall.z));
        }
        const auto earlier = patched_sweeps_.find(index);
        SolidBuilder builder(patches.grid, wants_pieces_);
        builder.add(earlier != patched_sweeps_.end() ? earlier->second : meshes_.shape_of(part).swept);
        builder.add_slab(patches, heights, wall.relief->round_line().bottom, wall.relief->round_line().top);
        patched_sweeps_[index] = builder.finish();
    }

    const Sheet& solid_of(std::uint32_t wall) const {
        const auto patched = patched_.find(wall);
        return patched != patched_.end() ? patched->second : meshes_.shape_of(meshes_.parts[parts_[wall]]).solid;
    }

    const LevelMeshes& meshes_;
    bool wants_pieces_;
    Footprints described_;
    std::vector<std::uint32_t> parts_;  ///< For each wall.
    std::map<std::uint32_t, Sheet> patched_;
    std::map<std::uint32_t, Solid> patched_sweeps_;
};

void fill_islands(Walls& walls, double snap) {
    const Grid grid = walls.described().grid;
    Clips clips(grid);
    for (const auto& [wall, inside] : assemble_islands(walls.described(), snap).insides) {
        const Wall& island = walls.described().walls[wall];
        const ClipRegion* clip = clips.region_of(
            island.line->clip,
            island.instance != nullptr ? island.to_level * island.line->transform.inverse() : Transform{});
        const Grid coarser = clip != nullptr ? clip->grid() : grid;
        Rings rings;
        add_moved(inside, grid, {}, coarser, rings);
        rings = polygon_boolean(rings, Inside::positive, coarser);
        walls.patch(wall, clip != nullptr ? clip->cut(std::move(rings), coarser) : rings, coarser);
    }
}

/// The footprints of all walls, and the union of those that the plan view shows.
struct PlanView {
    PlanView(const Walls& walls, Plane plane)
        : all(walls.footprints()), at_height(at_arena_height(all, plane)), united(shown()) {}
    const Footprints& shown() const { return at_height ? *at_height : all; }

    Footprints all;
    std::optional<Footprints> at_height;
    WallUnion united;
};

/// Bridges touches and gaps. What is proved must be what is stored, so bridged colliders are united afresh.
std::unique_ptr<PlanView> bridge_walls(Walls& walls, const Level& level, const LevelMeshes& meshes,
                                       const BakeOptions& options) {
    auto view = std::make_unique<PlanView>(walls, options.plane);
    // One merged collider is this very union, so its seams are shut already, and a patch would only be a bump.
    if (options.unites_colliders() && walls_become_one(level, meshes, options.colliders) && !view->at_height)
        view->united.seams.clear();
    const auto add = [&](const Bridges& bridges) {
        if (bridges.empty()) return;
        for (const auto& [wall, patches] : bridges) walls.patch(wall, patches, walls.described().grid);
        view.reset();
        view = std::make_unique<PlanView>(walls, options.plane);
    };
    const double snap = options.snap.value_or(default_snap);
    add(find_seam_bridges(view->shown(), view->united, snap));
    if (snap > default_snap) add(find_snap_bridges(Enclosure(view->shown(), view->united.faces, level.markers), snap));
    return view;
}

}  // namespace

Sealed seal_level(const Level& level, LevelMeshes meshes, const BakeOptions& options) {
    Sealed sealed;
    const auto has = [&](Role role) {
        return std::any_of(meshes.shapes.begin(), meshes.shapes.end(),
                           [&](const Shape& shape) { return level.lines[shape.line].role == role; });
    };
    const std::vector<Marker>& markers = level.markers;
    const bool has_spawn =
        std::any_of(markers.begin(), markers.end(), [](const Marker& marker) { return marker.is_spawn(); });
    // Bridges are stored only where the level itself calls for them, so that asking for an outline changes no mesh.
    sealed.stores_bridges = options.unites_colliders() || options.require_enclosed || options.snap || has(Role::arena);
    const bool needs_union = sealed.stores_bridges || options.wants_play_area || options.navmesh ||
                             (options.check && options.agent_radius > 0);
    const bool needs_checks = options.check && (needs_union || has_spawn || has(Role::island) || options.max_step > 0);
    if (!needs_union && !needs_checks && !has(Role::island)) return {std::move(meshes)};

    const double snap = options.snap.value_or(default_snap);
    outline_swept_walls(meshes, options.threads);
    Walls walls(level, meshes, options);
    fill_islands(walls, snap);
    walls.store_patches(meshes);
    // An arena that is a body is no wall, but it still says that the level must be enclosed.
    const bool has_loose_arena = std::ranges::any_of(meshes.parts, [&](const Part& part) {
        return part.body != BodyType::fixed && level.lines[meshes.shape_of(part).line].role == Role::arena;
    });
    const CheckOptions checks{options.require_enclosed || has_loose_arena, snap, options.agent_radius, options.max_step,
                              options.plane};
    if (needs_union) {
        const std::unique_ptr<PlanView> view = bridge_walls(walls, level, meshes, options);
        const Footprints& shown = view->shown();
        const Enclosure enclosure(shown, view->united.faces, markers);
        sealed.play_area = enclosure.play_area();
        for (std::uint32_t wall = 0; wall < shown.walls.size(); ++wall) {
            meshes.parts[walls.part_of(wall)].is_left_out = shown.walls[wall].is_left_out;
        }
        if (needs_checks) sealed.diagnostics = check_level(level, view->all, &enclosure, checks);
    } else if (needs_checks) {
        sealed.diagnostics = check_level(level, walls.footprints(), nullptr, checks);
    }
    if (sealed.stores_bridges) walls.store_patches(meshes);
    sealed.meshes = std::move(meshes);
    return sealed;
}

}  // namespace splinebake
