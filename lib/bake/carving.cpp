#include "bake/carving.hpp"

#include <algorithm>

#include "bake/carved_outline.hpp"
#include "bake/shape_builder.hpp"
#include "bake/sweep_builder.hpp"
#include "polygon/region.hpp"
#include "ribbon/fill.hpp"

namespace splinebake {
namespace {

/// In half widths. A longer mitre is cut off with the rest of what lies outside a carved stroke's box.
constexpr double longest_kept_mitre = 32;

void refuse_fine_sampling(const ShapeBuilder& builder) {
    constexpr double most_carved_samples = 8e6;
    if (builder.estimate_work() > most_carved_samples)
        throw TooComplex({"a cut-out or a line that it cuts needs more than the limit of 8 million samples",
                          "use a larger tolerance"});
}

/// A stroke has no edge that could take a stroke, so it is simply clipped.
Line with_hollows_clipped(Line line, std::span<const Hollow* const> hollows) {
    const Box box = reach_box_of(line);
    const Subpath frame{{{box.low}, {{box.high.x, box.low.y}}, {box.high}, {{box.low.x, box.high.y}}}, {}, true};
    Clip clip{{{{frame}}}, line.clip};
    for (const Hollow* hollow : hollows)
        clip.shapes.push_back({.path = path_of(hollow->region, hollow->grid), .subtracts = true});
    line.clip = std::make_shared<const Clip>(std::move(clip));
    return line;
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

Sampling sampling_for(const Line& line, double magnification) {
    const Settings& settings = line.settings;
    const double stretch = line.transform.largest_stretch();
    const double wanted = settings.tolerance.value_or(default_tolerance);
    const double tolerance = std::min(wanted, settings.collider_tolerance.value_or(wanted)) / magnification / stretch;
    const double width =
        std::max(settings.render_width.value_or(line.stroke.width * stretch), settings.collider_width.value_or(0));
    return {settings.resolution.value_or(0), tolerance, width / stretch / 2,
            std::min(tolerance, default_tolerance / stretch) * weld_share};
}

}  // namespace

Hollow hollow_of(const Line& cutout) {
    Line area = cutout;
    area.role = Role::wall;
    area.role_given = false;
    area.settings = {.resolution = cutout.settings.resolution, .tolerance = cutout.settings.tolerance};
    Line tunnel = area;
    area.stroke = {};
    area.fill = Fill{.rule = cutout.fill ? cutout.fill->rule : FillRule::nonzero};
    if (!cutout.fill) std::erase_if(area.path, [](const Subpath& subpath) { return !subpath.closed; });
    tunnel.fill.reset();
    // A narrower render width is there for the rock, and comes from a group or a flag.
    if (cutout.settings.render_width > cutout.stroke.width * cutout.transform.largest_stretch())
        tunnel.settings.render_width = cutout.settings.render_width;
    std::erase_if(tunnel.path,
                  [&](const Subpath& subpath) { return subpath.closed || (cutout.fill && cutout.stroke.width == 0); });

    ShapeFrame frame{.finest_grid = Grid::reaching(reach_box_of(cutout).reach())};
    Clips clips(frame.finest_grid);
    frame.clip = clips.region_of(cutout.clip);
    const Grid grid = frame.clip != nullptr ? frame.clip->grid() : frame.finest_grid;
    Rings rings;
    for (const Line* part : {&area, &tunnel}) {
        if (part->path.empty()) continue;
        ShapeBuilder builder(*part, frame);
        refuse_fine_sampling(builder);
        const Sheet sheet = builder.build_solid();
        add_moved(sheet.outline, sheet.grid, {}, grid, rings);
    }
    rings = polygon_boolean(rings, Inside::positive, grid);
    const Box box = bounds(rings, grid);
    return {std::move(rings), grid, box};
}

Box reach_box_of(const Line& line) {
    const Settings& settings = line.settings;
    const double width =
        std::max({line.stroke.width * line.transform.largest_stretch(), settings.render_width.value_or(0),
                  settings.collider_width.value_or(0), default_width});
    double reach = 0;
    for (const SweepUse use : {SweepUse::seen, SweepUse::solid}) {
        const Box section = section_box(line, {width, true}, use, Plane::xy);
        reach = std::max({reach, -section.low.x, section.high.x, has_tilt(line.path) ? section.reach() : 0});
    }
    return bounds(line.path, line.transform)
        .grown(reach *
               (line.stroke.join == Join::miter ? std::clamp(line.stroke.miter_limit, 2.0, longest_kept_mitre) : 2));
}

std::optional<Line> carved(const Line& line, std::span<const Hollow* const> hollows, double magnification) {
    const bool is_solid_within =
        (line.role == Role::island && (line.fill || std::ranges::all_of(line.path, &Subpath::closed))) ||
        (line.role == Role::trigger && !line.fill && std::ranges::all_of(line.path, &Subpath::closed));
    if ((!line.fill && !is_solid_within) || has_tilt(line.path) || solid_section(line.settings))
        return with_hollows_clipped(line, hollows);

    Grid grid = Grid::reaching(bounds(line.path, line.transform).reach());
    for (const Hollow* hollow : hollows) grid = grid.coarser(hollow->grid);
    Sampling sampling = sampling_for(line, magnification);
    sampling.tolerance = std::max(sampling.tolerance, grid.step() / line.transform.largest_stretch());
    refuse_fine_sampling(ShapeBuilder(line, {.magnification = magnification, .finest_grid = grid}));
    const DrawnOutlines drawn{sample(line.path, sampling), line.transform, grid};
    Rings hollow;
    for (const Hollow* each : hollows) add_moved(each->region, each->grid, {}, grid, hollow);
    const auto less_hollow = [&](Rings region) {
        region.append(hollow, true);
        return polygon_boolean(region, Inside::positive, grid);
    };
    const Rings whole =
        fill_region(drawn.polylines, line.transform, line.fill ? line.fill->rule : FillRule::nonzero, grid);
    const Rings left = less_hollow(whole);
    if (signed_area(left) == signed_area(whole)) return with_hollows_clipped(line, hollows);

    Carving carving;
    const bool has_chords = line.stroke.width > 0 && !std::ranges::all_of(drawn.polylines, &Polyline::closed);
    if (line.stroke.width > 0 && ((has_chords && line.stroke.cap != Cap::butt) || !is_outline_of(drawn, whole)))
        carving.strokes = parts_outside(drawn, hollow);
    if (left.empty())
        return carving.strokes.empty() ? std::nullopt : std::optional(with_hollows_clipped(line, hollows));
    if (is_solid_within) {
        Rings holes = without_holes(whole);
        holes.append(whole, true);
        carving.filled_holes = transformed(path_of(less_hollow(std::move(holes)), grid), line.transform.inverse());
    }
    // Stroked twice, dashes would fall out of step.
    const BareEdges bare = !carving.strokes.empty() && !line.stroke.dashes.empty() ? BareEdges::old_ones
                           : has_chords                                            ? BareEdges::chords
                                                                                   : BareEdges::none;
    const bool has_profile =
        std::ranges::any_of(line.path, [](const Subpath& subpath) { return !subpath.profile.empty(); });
    Line rest = line;
    rest.path = has_profile || bare != BareEdges::none ? profiled_path(left, drawn, bare)
                                                       : transformed(path_of(left, grid), line.transform.inverse());
    rest.carving = std::make_shared<const Carving>(std::move(carving));
    return rest;
}

}  // namespace splinebake
