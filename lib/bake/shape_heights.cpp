// The parts of ShapeBuilder that only a line with heights, tilts or a section needs.
#include "bake/shape_builder.hpp"
#include "bake/sweep_builder.hpp"
#include "polygon/region.hpp"
#include "polygon/split_edges.hpp"

namespace splinebake {

std::optional<Sweep> ShapeBuilder::sweep_for(const StrokeRecipe& recipe, SweepUse use) {
    Sweep sweep = sweep_line(line_, frame_, recipe, use);
    // A dot has no direction to sweep along.
    if (sweep.runs.empty()) return std::nullopt;
    const ClipRegion::Effect effect = clip_effect(sweep.box);
    if (effect == ClipRegion::Effect::removes_all || (effect == ClipRegion::Effect::cuts && !sweeping_.needs_frames))
        return std::nullopt;
    ignores_clip_ = ignores_clip_ || effect == ClipRegion::Effect::cuts;
    if (!tight_bend_) tight_bend_ = sweep.tight_bend();
    return sweep;
}

Rings ShapeBuilder::with_height_points(Rings region, Grid grid, std::span<const Strip> strips) const {
    if (region.empty() || !has_slope(line_.path)) return region;
    std::vector<GridPoint> points;
    for (const Strip& strip : strips) {
        for (const Rib& rib : strip.ribs) points.insert(points.end(), {grid.snap(rib.left), grid.snap(rib.right)});
    }
    return split_edges(std::move(region), points);
}

Solid ShapeBuilder::slab_solid(const Sheet& sheet, const StrokeRecipe& edge, const Sweep* sweep) {
    const Heights span =
        depth_span(line_.settings.depth.value_or(default_depth), line_.role == Role::floor, frame_.plane);
    Grid grid = sheet.grid.coarser(Grid::reaching(z_range(line_.path).reach() + span.top - span.bottom));
    if (sheet.empty() && sweep != nullptr) grid = sweep->placement.grid;
    if (sweep != nullptr) grid = grid.coarser(sweep->placement.grid);
    SolidBuilder builder(grid, frame_.wants_pieces);
    if (!sheet.empty()) {
        Rings region;
        add_moved(sheet.outline, sheet.grid, {}, grid, region);
        if (grid != sheet.grid) region = polygon_boolean(region, Inside::positive, grid);
        const std::span<const Strip> strips = strips_for(edge);
        const Surface top = map_flat(mesh_region(with_height_points(std::move(region), grid, strips), grid), strips, 1);
        builder.add_slab(top.sheet, top.heights, span.bottom, span.top);
    }
    if (sweep != nullptr) {
        for (const Tubes& tubes : sweep->runs) builder.add_sweep(tubes, sweep->section, sweep->placement.transform);
    }
    return builder.finish();
}

void ShapeBuilder::build_collider(Shape& shape) {
    const std::optional<StrokeRecipe>& stroke = recipe_.solid_stroke;
    const std::optional<Sweep> sweep =
        sweeping_.sweeps_solid && stroke ? sweep_for(*stroke, SweepUse::solid) : std::nullopt;
    Sheet flat = !sweep                                  ? build_solid()
                 : recipe_.solid_area != SolidArea::none ? solid_of({}, recipe_.solid_area)
                                                         : Sheet{};
    if (!sweep && !sweeping_.follows_heights) {
        shape.solid = std::move(flat);
        return;
    }
    const StrokeRecipe bare_edge{.closes_all = true, .tolerance = line_.settings.collider_tolerance};
    Solid solid = slab_solid(flat, stroke && !sweep ? *stroke : bare_edge, sweep ? &*sweep : nullptr);
    if (solid.empty()) {
        shape.solid = sweep ? build_solid() : std::move(flat);
    } else if (sweeping_.follows_heights) {
        shape.solid = {.grid = solid.grid, .box = bounds(solid.mesh).plan};
        shape.swept = std::move(solid);
    } else {
        // The prism round a section.
        shape.solid = footprint_of(solid);
        const Box heights = bounds(solid.mesh).heights;
        shape.depth = heights.size().x;
        shape.lowest_z = shape.highest_z = heights.low.x - shape.heights_for(shape.depth, frame_.plane).bottom;
    }
}

}  // namespace splinebake
