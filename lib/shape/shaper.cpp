#include "shape/shaper.hpp"

#include <iterator>
#include <numeric>

#include "polygon/region.hpp"
#include "polygon/split_edges.hpp"
#include "ribbon/dashes.hpp"
#include "ribbon/fill.hpp"
#include "ribbon/strip_outline.hpp"
#include "shape/sweeping.hpp"
#include "terrain/block.hpp"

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

/// Roughly how many times larger its finish makes a mesh.
double finish_cost(const Coating& coating) {
    const double depth = coating.figure.span.size();
    const auto* skinned = std::get_if<Skinned>(&coating.finish);
    const auto* bevelled = std::get_if<Bevelled>(&coating.finish);
    const double radius = skinned != nullptr ? skinned->bevel : bevelled != nullptr ? bevelled->radius : 0;
    return (radius > 0 ? 2 * (1 + bevel_bands(std::min(radius, depth / 2), coating.figure.fineness.tolerance)) : 1) +
           (skinned == nullptr ? 0
            : depth > 0        ? 4
                               : 1);
}

}  // namespace

Mould uncut(const Mould& mould) {
    Mould whole{mould.item, {}, mould.frame};
    if (const ClipRegion* clip = std::exchange(whole.frame.clip, nullptr))
        whole.frame.finest_grid = whole.frame.finest_grid.coarser(clip->grid());
    return whole;
}

Shaper::Shaper(const Mould& mould)
    : mould_(mould),
      course_(mould.item->course),
      frame_(mould.frame),
      path_box_(bounds(mould.path(), frame_.distortion * course_.transform)) {}

Shaper::Way Shaper::way_for(const Nib& nib, Fineness fineness) const {
    Way way{{}, frame_.distortion * course_.transform};
    if (nib.in_metres) way = {course_.transform, frame_.distortion};
    const double stretch = way.after.largest_stretch();
    const double step = grid_for(path_box_.grown(nib.width * stretch)).step();

    // Rounding to the grid takes up to a step of the tolerance.
    const double wanted = fineness.tolerance / frame_.magnification;
    const double least_width = least_half_width * step / std::max(way.after.smallest_stretch(), stretch / 100);
    way.sampling = {fineness.resolution, std::max(wanted - step, step) / stretch,
                    nib.width > 0 ? std::max(nib.width / 2, least_width) : 0,
                    std::min(wanted, default_tolerance / frame_.magnification) * weld_share / stretch};
    return way;
}

std::vector<Polyline> Shaper::sample_along(const Way& way, bool closes_all) const {
    if (way.before == Transform{} && !closes_all) return sample(mould_.path(), way.sampling);
    Path path = transformed(mould_.path(), way.before);
    if (closes_all) path = closed_by_chords(std::move(path));
    return sample(path, way.sampling);
}

double Shaper::estimate_work(const Figure& figure, bool is_tiled, bool is_united) const {
    const Nib nib = figure.nib.value_or(Nib{});
    Sampling sampling = way_for(nib, figure.fineness).sampling;
    const double own_units = nib.in_metres ? 1 / course_.transform.largest_stretch() : 1;
    sampling.tolerance *= own_units;
    sampling.half_width *= own_units;

    double work = 0;
    for (const Subpath& subpath : mould_.path()) {
        work += estimate_samples(subpath, sampling);
        if (is_tiled) work += tiled_corner_ribs * static_cast<double>(subpath.knots.size());
        if (!nib.is_dashed) continue;
        const double period = std::accumulate(course_.dashes.begin(), course_.dashes.end(), 0.0);
        const double periods = path_length({subpath}) / period;
        const double cap = course_.cap == Cap::round ? 2 + std::sqrt(sampling.half_width / sampling.tolerance) : 0;
        // A dash costs about as much as ten samples, besides its caps.
        const double dash_work = (periods + 1) * static_cast<double>(course_.dashes.size()) * (5 + cap);
        // Caps that reach over other dashes cross them all, if the stroke has to be united.
        work +=
            dash_work *
            (is_united && course_.cap != Cap::butt ? std::clamp(sampling.half_width / period, 1.0, periods + 1) : 1);
    }
    return figure.swept && figure.nib ? swept_work(course_, figure, work) : work;
}

double Shaper::estimate_work() const {
    const Item& item = *mould_.item;
    double most = item.solid ? estimate_work(item.solid->figure, false, true) : 0;
    for (const Coating& coating : item.look)
        most =
            std::max(most, estimate_work(coating.figure, coating.is_tiled, coating.overlap != Coating::Overlap::kept) *
                               finish_cost(coating));
    return most;
}

const std::vector<Strip>& Shaper::strips(const Figure& figure) {
    const Nib nib = figure.nib.value_or(Nib{.closes_all = true});
    if (stroked_ == std::pair(nib, figure.fineness)) return strips_;
    stroked_ = {nib, figure.fineness};
    strips_.clear();

    const Way way = way_for(nib, figure.fineness);
    const Pen pen{way.sampling.half_width, course_.join, course_.cap, course_.miter_limit, way.sampling.tolerance};
    std::vector<double> pattern = nib.is_dashed ? course_.dashes : std::vector<double>{};
    const double dash_scale = way.before.mean_stretch();
    for (double& dash_length : pattern) dash_length *= dash_scale;

    std::vector<Polyline> polylines = sample_along(way, nib.closes_all);
    if (mould_.cuts.rim && nib.width > 0)
        std::ranges::move(sample(transformed(mould_.cuts.rim->strokes, way.before), way.sampling),
                          std::back_inserter(polylines));
    for (const Polyline& polyline : polylines) {
        if (pattern.empty()) {
            strips_.push_back(stroke(polyline, pen, way.after));
            continue;
        }
        for (const Polyline& part : dash(polyline, pattern, course_.dash_offset * dash_scale))
            strips_.push_back(stroke(part, pen, way.after));
    }
    return strips_;
}

ClipRegion::Effect Shaper::clip_effect(const Box& box) const {
    if (box.empty()) return ClipRegion::Effect::removes_all;
    return frame_.clip == nullptr ? ClipRegion::Effect::keeps_all : frame_.clip->effect_on(box);
}

Grid Shaper::grid_for(const Box& box) const {
    const Grid grid = frame_.finest_grid.coarser(Grid::reaching(box.reach()));
    return frame_.clip == nullptr ? grid : grid.coarser(frame_.clip->grid());
}

Rings Shaper::clipped(Rings region, Grid grid) const {
    const ClipRegion::Effect effect = clip_effect(bounds(region, grid));
    if (effect == ClipRegion::Effect::removes_all) return {};
    return effect == ClipRegion::Effect::cuts ? frame_.clip->cut(std::move(region), grid) : std::move(region);
}

Rings Shaper::area(const Figure& figure, Grid grid) const {
    if (figure.area == Area::none) return {};
    const Way way = way_for({}, figure.fineness);
    std::vector<Polyline> polylines = sample_along(way, false);
    if (figure.area != Area::fill && mould_.cuts.rim)
        std::ranges::move(sample(mould_.cuts.rim->filled_holes, way.sampling), std::back_inserter(polylines));
    std::erase_if(polylines, [&](const Polyline& polyline) {
        const Vec2 chord = way.after.vector(polyline.samples.back().position - polyline.samples.front().position);
        return figure.area == Area::closed_within && !polyline.closed && length(chord) > default_snap;
    });
    return fill_region(polylines, way.after, figure.area == Area::fill ? course_.rule : FillRule::nonzero, grid);
}

Sheet Shaper::stroke_sheet(std::span<const Strip> strips, Grid grid, std::vector<RibTip>* tips) const {
    if (clip_effect(bounds(strips)) == ClipRegion::Effect::keeps_all) {
        std::optional<Sheet> sheet = mesh_cells(strips, grid, tips);
        if (sheet && is_simple(*sheet)) return std::move(*sheet);
    }
    if (tips != nullptr) tips->clear();
    const Item& item = *mould_.item;
    const bool is_plain = !has_profile(course_.path) && is_solid(item.role) && item.role != Role::floor &&
                          std::ranges::all_of(item.look, &Coating::is_plain);
    return mesh_region(clipped(polygon_boolean(stroke_outline(strips, grid), Inside::positive, grid), grid), grid,
                       is_plain ? Slivers::harmless : Slivers::widened);
}

Sheet Shaper::sheet(const Figure& figure, std::vector<RibTip>* tips) {
    const std::span<const Strip> stroke = figure.nib ? strips(figure) : std::span<const Strip>{};
    Box box = bounds(stroke);
    box.add(path_box_);
    const Grid grid = grid_for(box);
    Sheet result;
    if (figure.area == Area::none) {
        result = stroke_sheet(stroke, grid, tips);
    } else {
        Rings region = area(figure, grid);
        if (!stroke.empty()) {
            region.append(stroke_outline(stroke, grid));
            region = polygon_boolean(region, Inside::positive, grid);
        }
        const bool fills_holes = figure.area != Area::fill && !mould_.cuts.rim;
        if (fills_holes) region = without_holes(region);
        region = clipped(std::move(region), grid);
        // An outside stroke is masked by the shape that it runs round, which must not hollow an island.
        if (fills_holes && frame_.clip != nullptr) region = without_holes(region);
        result = mesh_region(std::move(region), grid);
    }
    const Figure* solid = mould_.item->solid ? &mould_.item->solid->figure : &figure;
    if (solid != &figure && solid->area == figure.area && solid->nib == figure.nib &&
        solid->fineness == figure.fineness)
        solid_sheet_ = result;
    return result;
}

Sheet Shaper::solid_sheet() {
    if (!mould_.item->solid) return {};
    const Figure& figure = mould_.item->solid->figure;
    Sheet solid = solid_sheet_ ? std::move(*solid_sheet_) : sheet(figure);
    solid_sheet_.reset();
    // A straight line has a fill with no area. If it was given a solid role, it is still meant to stop things.
    if (solid.empty() && !figure.nib && mould_.item->solid->is_required && area(figure, solid.grid).empty())
        return sheet({Area::none, fallback_nib, figure.fineness});
    return solid;
}

std::vector<Polyline> Shaper::centres(const Figure& figure) const {
    const Nib nib = figure.nib.value_or(Nib{});
    const Way way = way_for(nib, figure.fineness);
    std::vector<Polyline> polylines = sample_along(way, nib.closes_all);
    for (Polyline& polyline : polylines) {
        for (Sample& each : polyline.samples) each.position = way.after.point(each.position);
    }
    return polylines;
}

Sheet Shaper::with_height_points(Sheet sheet, std::span<const Strip> strips) const {
    if (sheet.outline.empty() || !has_slope(course_.path)) return sheet;
    std::vector<GridPoint> points;
    for (const Strip& strip : strips) {
        for (const Rib& rib : strip.ribs)
            points.insert(points.end(), {sheet.grid.snap(rib.left), sheet.grid.snap(rib.right)});
    }
    return mesh_region(split_edges(std::move(sheet.outline), points), sheet.grid);
}

Surface Shaper::sloping_fill(Sheet sheet, const Figure& figure, double uv_length) {
    const std::span<const Strip> edge = strips(figure);
    Surface surface = map_flat(with_height_points(std::move(sheet), edge), edge, uv_length);
    span_as_drawn(surface, frame_.distortion);
    return surface;
}

std::shared_ptr<const Ground> Shaper::ground(const Figure& figure) {
    const Item& item = *mould_.item;
    const bool has_area = item.fill_color || (item.solid && item.solid->figure.area != Area::none);
    if (!has_area || !has_slope(course_.path)) return nullptr;
    // A bare fill is its own ground, and needs no second mesh.
    const auto is_bare = [&](const Figure& each) {
        return each.area == Area::fill && !each.nib && each.fineness == item.fineness;
    };
    const auto is_plain = [&](const Coating& each) {
        return is_bare(each.figure) && std::holds_alternative<Plain>(each.finish);
    };
    if (!mould_.cuts.rim && frame_.clip == nullptr && (!item.solid || is_bare(item.solid->figure)) &&
        std::ranges::all_of(item.look, is_plain))
        return nullptr;
    if (ground_) return ground_;
    const double margin = item.widest * width_range(course_.path).high.x * frame_.distortion.largest_stretch();
    Mould whole = uncut(mould_);
    whole.frame.finest_grid = grid_for(frame_.distortion.box(reach_box(item)).grown(margin));
    Shaper shaper(whole);
    const Figure fill{item.fill_color ? Area::fill : Area::all_within,
                      {},
                      item.look.empty() ? figure.fineness : item.look[0].figure.fineness};
    return ground_ =
               std::make_shared<const Ground>(shaper.sloping_fill(shaper.sheet(fill), fill), margin, default_tolerance);
}

}  // namespace splinebake
