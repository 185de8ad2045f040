#include "bake/shape_builder.hpp"

#include <iterator>
#include <numeric>

#include "bake/finisher.hpp"
#include "bake/sweep_builder.hpp"
#include "enclosure/bridges.hpp"
#include "polygon/region.hpp"
#include "ribbon/dashes.hpp"
#include "ribbon/fill.hpp"
#include "ribbon/strip_outline.hpp"

namespace splinebake {
namespace {

/// In grid steps. A thinner stroke could round away to nothing.
constexpr double least_half_width = 1;
/// About how many ribs are added at a corner to keep a texture square.
constexpr double tiled_corner_ribs = 8;

Rings stroke_outline(std::span<const Strip> strips, Grid grid) {
    Rings rings;
    for (const Strip& strip : strips) add_outline(strip, grid, rings);
    return rings;
}

double control_length(const Subpath& subpath, const Transform& transform) {
    double sum = 0;
    for (std::size_t span = 0; span < subpath.span_count(); ++span) {
        const Cubic curve = subpath.span(span);
        for (const Vec2 leg : {curve.p1 - curve.p0, curve.p2 - curve.p1, curve.p3 - curve.p2}) {
            sum += length(transform.vector(leg));
        }
    }
    return sum;
}

}  // namespace

ShapeBuilder::ShapeBuilder(const Line& line, const ShapeFrame& frame)
    : line_(line),
      frame_(frame),
      recipe_(recipe_for(line)),
      path_box_(bounds(line.path, frame.distortion * line.transform)),
      sweeping_(sweeping_for(line, frame.plane)) {}

ShapeBuilder::Route ShapeBuilder::route_for(const StrokeRecipe& recipe) const {
    Route route{{}, frame_.distortion * line_.transform};
    if (recipe.in_metres) route = {line_.transform, frame_.distortion};
    const double stretch = route.after.largest_stretch();
    const double step = grid_for(path_box_.grown(recipe.width * stretch)).step();
    // Rounding to the grid takes up to a step of the tolerance.
    const double wanted =
        recipe.tolerance.value_or(line_.settings.tolerance.value_or(default_tolerance)) / frame_.magnification;
    const double least_width = least_half_width * step / std::max(route.after.smallest_stretch(), stretch / 100);
    route.sampling = {recipe.tolerance ? 0 : line_.settings.resolution.value_or(0),
                      std::max(wanted - step, step) / stretch,
                      recipe.width > 0 ? std::max(recipe.width / 2, least_width) : 0,
                      std::min(wanted, default_tolerance / frame_.magnification) * weld_share / stretch};
    return route;
}

std::vector<Polyline> ShapeBuilder::sample_along(const Route& route, bool closes_all) const {
    if (route.before == Transform{} && !closes_all) return sample(line_.path, route.sampling);
    Path path = transformed(line_.path, route.before);
    if (closes_all) path = closed_by_chords(std::move(path));
    return sample(path, route.sampling);
}

double ShapeBuilder::estimate_work() const {
    double most = 0;
    for (const SweepUse use : {SweepUse::seen, SweepUse::solid}) {
        const StrokeRecipe recipe =
            use == SweepUse::seen
                ? recipe_.seen_stroke.value_or(StrokeRecipe{})
                : recipe_.solid_stroke.value_or(StrokeRecipe{.tolerance = line_.settings.collider_tolerance});
        Sampling sampling = route_for(recipe).sampling;
        const double own_units = recipe.in_metres ? 1 / line_.transform.largest_stretch() : 1;
        sampling.tolerance *= own_units;
        sampling.half_width *= own_units;
        double work = 0;
        for (const Subpath& subpath : line_.path) {
            work += estimate_samples(subpath, sampling);
            if (is_tiled()) work += tiled_corner_ribs * static_cast<double>(subpath.knots.size());
            if (!recipe.dashed) continue;
            const std::vector<double>& dashes = line_.stroke.dashes;
            const double periods = control_length(subpath, {}) / std::accumulate(dashes.begin(), dashes.end(), 0.0);
            const double cap =
                line_.stroke.cap == Cap::round ? 2 + std::sqrt(sampling.half_width / sampling.tolerance) : 0;
            // A dash costs about as much as ten samples, besides its caps.
            const double dash_work = (periods + 1) * static_cast<double>(dashes.size()) * (5 + cap);
            // Caps that reach over other dashes cross them all, if the stroke has to be united.
            const double period = std::accumulate(dashes.begin(), dashes.end(), 0.0);
            const bool is_united = line_.stroke.cap != Cap::butt && !may_overlap();
            work += dash_work * (is_united ? std::clamp(sampling.half_width / period, 1.0, periods + 1) : 1);
        }
        if (use == SweepUse::seen ? sweeping_.sweeps_seen : sweeping_.sweeps_solid) {
            const SweepCost cost = sweep_cost(line_, recipe, use);
            work = (work + cost.twist_samples) * cost.rails / 2;
        }
        most = std::max(most, use == SweepUse::seen ? work * Finisher(line_, frame_).cost() : work);
    }
    return most;
}

const std::vector<Strip>& ShapeBuilder::strips_for(const StrokeRecipe& recipe) {
    if (stroked_ == recipe) return strips_;
    stroked_ = recipe;
    strips_.clear();
    const Route route = route_for(recipe);
    const Stroke& style = line_.stroke;
    const Pen pen{route.sampling.half_width, style.join, style.cap, style.miter_limit, route.sampling.tolerance};
    std::vector<double> pattern = recipe.dashed ? style.dashes : std::vector<double>{};
    const double dash_scale = std::sqrt(std::abs(route.before.determinant()));
    for (double& dash_length : pattern) dash_length *= dash_scale;

    std::vector<Polyline> polylines = sample_along(route, recipe.closes_all);
    if (line_.carving && recipe.width > 0)
        std::ranges::move(sample(transformed(line_.carving->strokes, route.before), route.sampling),
                          std::back_inserter(polylines));
    for (const Polyline& polyline : polylines) {
        if (pattern.empty()) {
            strips_.push_back(stroke(polyline, pen, route.after));
            continue;
        }
        for (const Polyline& part : dash(polyline, pattern, style.dash_offset * dash_scale)) {
            strips_.push_back(stroke(part, pen, route.after));
        }
    }
    return strips_;
}

ClipRegion::Effect ShapeBuilder::clip_effect(const Box& box) const {
    if (box.empty()) return ClipRegion::Effect::removes_all;
    return frame_.clip == nullptr ? ClipRegion::Effect::keeps_all : frame_.clip->effect_on(box);
}

Grid ShapeBuilder::grid_for(const Box& box) const {
    const Grid grid = frame_.finest_grid.coarser(Grid::reaching(box.reach()));
    return frame_.clip == nullptr ? grid : grid.coarser(frame_.clip->grid());
}

Rings ShapeBuilder::clipped(Rings region, Grid grid) const {
    const ClipRegion::Effect effect = clip_effect(bounds(region, grid));
    if (effect == ClipRegion::Effect::removes_all) return {};
    return effect == ClipRegion::Effect::cuts ? frame_.clip->cut(std::move(region), grid) : std::move(region);
}

Rings ShapeBuilder::area(SolidArea kind, Grid grid, std::optional<double> tolerance) const {
    if (kind == SolidArea::none) return {};
    const Route route = route_for({.tolerance = tolerance});
    const FillRule rule = kind == SolidArea::fill && line_.fill ? line_.fill->rule : FillRule::nonzero;
    std::vector<Polyline> polylines = sample_along(route, false);
    if (kind == SolidArea::all_within && line_.carving)
        std::ranges::move(sample(line_.carving->filled_holes, route.sampling), std::back_inserter(polylines));
    if (line_.role == Role::island && !line_.fill) {
        std::erase_if(polylines, [&](const Polyline& polyline) {
            const Vec2 chord = route.after.vector(polyline.samples.back().position - polyline.samples.front().position);
            return !polyline.closed && length(chord) > default_snap;
        });
    }
    return fill_region(polylines, route.after, rule, grid);
}

Sheet ShapeBuilder::stroke_sheet(std::span<const Strip> strips, Grid grid, std::vector<RibTip>* tips) const {
    if (clip_effect(bounds(strips)) == ClipRegion::Effect::keeps_all) {
        std::optional<Sheet> sheet = mesh_cells(strips, grid, tips);
        if (sheet && is_simple(*sheet)) return std::move(*sheet);
    }
    if (tips != nullptr) tips->clear();
    return mesh_region(clipped(polygon_boolean(stroke_outline(strips, grid), Inside::positive, grid), grid), grid);
}

Sheet ShapeBuilder::covered(const Cover& cover, std::vector<RibTip>* tips) {
    const std::span<const Strip> strips = cover.stroke ? strips_for(*cover.stroke) : std::span<const Strip>{};
    Box box = bounds(strips);
    box.add(path_box_);
    const Grid grid = grid_for(box);
    if (cover.area == SolidArea::none) return stroke_sheet(strips, grid, tips);

    Rings region = area(cover.area, grid, cover.area_tolerance);
    if (!strips.empty()) {
        region.append(stroke_outline(strips, grid));
        region = polygon_boolean(region, Inside::positive, grid);
    }
    const bool fills_holes = cover.area == SolidArea::all_within && !line_.carving;
    if (fills_holes) region = without_holes(region);
    region = clipped(std::move(region), grid);
    // An outside stroke is masked by the shape that it runs round, which must not hollow an island.
    if (fills_holes && frame_.clip != nullptr) region = without_holes(region);
    return mesh_region(std::move(region), grid);
}

Sheet ShapeBuilder::seen_cover(const Cover& cover, std::vector<RibTip>* tips) {
    Sheet sheet = covered(cover, tips);
    if (cover == Cover{recipe_.solid_stroke, recipe_.solid_area, line_.settings.collider_tolerance} &&
        line_.role != Role::decor)
        seen_solid_ = sheet;
    return sheet;
}

Sheet ShapeBuilder::solid_of(const std::optional<StrokeRecipe>& stroke, SolidArea kind) {
    return covered({stroke, kind, line_.settings.collider_tolerance});
}

std::vector<CentreLine> ShapeBuilder::build_centres() const {
    if (line_.role != Role::arena || line_.is_block || !recipe_.solid_stroke) return {};
    const Route route = route_for(*recipe_.solid_stroke);
    std::vector<CentreLine> centres;
    for (const Polyline& polyline : sample_along(route, recipe_.solid_stroke->closes_all))
        centres.push_back(centre_line_of(polyline, route.after));
    return centres;
}
Sheet ShapeBuilder::build_solid() {
    if (line_.role == Role::decor) return {};
    Sheet solid = seen_solid_ ? std::move(*seen_solid_) : solid_of(recipe_.solid_stroke, recipe_.solid_area);
    seen_solid_.reset();
    // A straight line has a fill with no area. If it was given a solid role, it is still meant to stop things.
    if (solid.empty() && !recipe_.solid_stroke && line_.role_given && area(recipe_.solid_area, solid.grid).empty()) {
        solid = solid_of(fallback_stroke, SolidArea::none);
    }
    return solid;
}

}  // namespace splinebake
