#include "shape/carving.hpp"

#include <algorithm>

#include "polygon/region.hpp"
#include "ribbon/fill.hpp"
#include "shape/carved_outline.hpp"
#include "shape/shaper.hpp"

namespace splinebake {
namespace {

void refuse_fine_sampling(const Shaper& shaper) {
    constexpr double most_carved_samples = 8e6;
    if (shaper.estimate_work() > most_carved_samples)
        throw TooComplex({"a cut-out or a line that it cuts needs more than the limit of 8 million samples",
                          "use a larger tolerance"});
}

/// A part of a hollow.
struct NearHollow {
    Rings region;
    Grid grid;
};

/// One long cut-out may pass many lines, and each needs only what is near.
NearHollow near_part(const Hollow& hollow, const Item& item) {
    const Box box = reach_box(item).grown(item.widest);
    const Grid grid = hollow.grid();
    Rings frame;
    frame.add_box({grid.snap(box.low), grid.snap(box.high)});
    return {frame.empty() ? frame : hollow.cut(std::move(frame), grid), grid};
}

/// A stroke has no edge that could take a stroke, so it is simply clipped.
Cuts as_clip(const Item& item, std::span<const NearHollow> hollows) {
    Clip clip{{{rectangle(reach_box(item))}}, item.clip};
    for (const NearHollow& hollow : hollows)
        clip.shapes.push_back({.path = path_of(hollow.region, hollow.grid), .subtracts = true});
    return {std::make_shared<const Clip>(std::move(clip))};
}

/// False if some of the line runs through the inside of its own fill, or fills nothing.
bool is_outline_of(const DrawnOutlines& drawn, const Rings& region) {
    const auto place_of = [&](const Sample& sample) {
        return as_vec2(drawn.grid.snap(drawn.to_metres.point(sample.position)));
    };
    double excess = 0;
    for (const Polyline& polyline : drawn.polylines) {
        Vec2 from = place_of(polyline.samples.back());
        for (const Sample& sample : polyline.samples)
            excess += length(place_of(sample) - std::exchange(from, place_of(sample)));
    }
    for (std::size_t ring = 0; ring < region.size(); ++ring) excess -= perimeter(region[ring]);
    return excess * drawn.grid.step() < default_tolerance;
}

/// Fine enough for all of an item's figures.
Sampling sampling_for(const Item& item, double magnification) {
    Fineness fineness = item.fineness;
    for (const Coating& coating : item.look)
        fineness = {coating.figure.fineness.resolution,
                    std::min(fineness.tolerance, coating.figure.fineness.tolerance)};
    const double stretch = item.course.transform.largest_stretch();
    const double tolerance = fineness.tolerance / magnification / stretch;
    return {fineness.resolution, tolerance, item.has_own_width ? item.widest / stretch / 2 : 0,
            std::min(tolerance, default_tolerance / stretch) * weld_share};
}

}  // namespace

std::unique_ptr<Hollow> hollow_of(const Cutout& cutout) {
    NearHollow hollow{{}, Grid::reaching(cutout.box.reach())};
    Clips clips(hollow.grid);
    for (const Item& shape : cutout.shapes) {
        const Mould mould{&shape, {shape.clip}, {.finest_grid = hollow.grid, .clip = clips.region_of(shape.clip)}};
        Shaper shaper(mould);
        refuse_fine_sampling(shaper);
        if (mould.frame.clip != nullptr) hollow.grid = mould.frame.clip->grid();
        const Sheet sheet = shaper.solid_sheet();
        add_moved(sheet.outline, sheet.grid, {}, hollow.grid, hollow.region);
    }
    return std::make_unique<Hollow>(polygon_boolean(hollow.region, Inside::positive, hollow.grid), hollow.grid);
}

bool takes_from(const Hollow& hollow, const Item& item) {
    if (hollow.effect_on(reach_box(item)) == Hollow::Effect::removes_all) return false;
    const Mould mould{&item, {}, {.finest_grid = hollow.grid()}};
    Shaper shaper(mould);
    refuse_fine_sampling(shaper);
    const auto meets = [&](Figure figure) {
        if (has_polygon(figure) && figure.nib) figure.nib = Nib{2 * item.course.corner_reach, true};
        Sheet sheet = shaper.sheet(figure);
        return !hollow.cut(std::move(sheet.outline), sheet.grid).empty();
    };
    return (item.solid && meets(item.solid->figure)) || std::ranges::any_of(item.look, meets, &Coating::figure);
}

Cuts cuts_of(const Item& item, std::span<const Hollow* const> whole_hollows, double magnification) {
    std::vector<NearHollow> hollows;
    for (const Hollow* hollow : whole_hollows) hollows.push_back(near_part(*hollow, item));
    std::erase_if(hollows, [](const NearHollow& hollow) { return hollow.region.empty(); });
    if (hollows.empty()) return {item.clip};
    const Course& course = item.course;
    const Figure* solid = item.solid ? &item.solid->figure : nullptr;
    const bool is_closed = std::ranges::all_of(course.path, &Subpath::closed);
    const bool is_solid_within =
        solid != nullptr && (solid->area == Area::all_within || (solid->area == Area::closed_within && is_closed));
    const bool is_swept = (solid != nullptr && solid->swept) || std::ranges::any_of(item.look, [](const Coating& each) {
                              return each.figure.swept.has_value();
                          });
    if ((!item.fill_color && !is_solid_within) || is_swept) return as_clip(item, hollows);

    Grid grid = Grid::reaching(bounds(course.path, course.transform).reach());
    for (const NearHollow& hollow : hollows) grid = grid.coarser(hollow.grid);
    Sampling sampling = sampling_for(item, magnification);
    sampling.tolerance = std::max(sampling.tolerance, grid.step() / course.transform.largest_stretch());
    const Mould whole_item{&item, {}, {.magnification = magnification, .finest_grid = grid}};
    refuse_fine_sampling(Shaper(whole_item));
    const DrawnOutlines drawn{sample(course.path, sampling), course.transform, grid};

    Rings hollow;
    for (const NearHollow& each : hollows) add_moved(each.region, each.grid, {}, grid, hollow);
    const auto less_hollow = [&](Rings region) {
        region.append(hollow, true);
        return polygon_boolean(region, Inside::positive, grid);
    };
    const Rings whole = fill_region(drawn.polylines, course.transform, course.rule, grid);
    const Rings left = less_hollow(whole);
    if (signed_area(left) == signed_area(whole)) return as_clip(item, hollows);

    Rim rim;
    const bool has_chords = course.stroke_width > 0 && !std::ranges::all_of(drawn.polylines, &Polyline::closed);
    if (course.stroke_width > 0 && ((has_chords && course.cap != Cap::butt) || !is_outline_of(drawn, whole)))
        rim.strokes = parts_outside(drawn, hollow);
    if (left.empty() && !rim.strokes.empty()) return as_clip(item, hollows);
    if (is_solid_within) {
        Rings holes = without_holes(whole);
        holes.append(whole, true);
        rim.filled_holes = transformed(path_of(less_hollow(std::move(holes)), grid), course.transform.inverse());
    }
    // Stroked twice, dashes would fall out of step.
    const BareEdges bare = !rim.strokes.empty() && !course.dashes.empty() ? BareEdges::old_ones
                           : has_chords                                   ? BareEdges::chords
                                                                          : BareEdges::none;
    rim.path = has_profile(course.path) || bare != BareEdges::none
                   ? profiled_path(left, drawn, bare)
                   : transformed(path_of(left, grid), course.transform.inverse());
    return {item.clip, std::make_shared<const Rim>(std::move(rim))};
}

}  // namespace splinebake
