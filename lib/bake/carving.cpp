#include "bake/carving.hpp"

#include <algorithm>

#include "bake/shape_builder.hpp"
#include "bake/sweep_builder.hpp"
#include "polygon/region.hpp"
#include "polygon/split_edges.hpp"
#include "ribbon/fill.hpp"

namespace splinebake {
namespace {

/// In half widths. A longer mitre is cut off with the rest of what lies outside a carved stroke's box.
constexpr double longest_kept_mitre = 32;

void refuse_fine_sampling(const ShapeBuilder& builder) {
    constexpr double most_carved_samples = 8e6;
    if (builder.estimate_work() > most_carved_samples)
        throw TooComplex(
            "a cut-out or a line that it cuts needs more than the limit of 8 million samples; use a larger tolerance");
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

/// Gives the points of a new outline the heights and widths of the nearest places on the old one.
class Profiler {
public:
    Profiler(const std::vector<Polyline>& outlines, const Transform& to_metres, Grid grid) {
        for (const Polyline& outline : outlines) {
            for (std::size_t index = 0; index <= outline.samples.size(); ++index) {
                const Sample& sample = outline.samples[index % outline.samples.size()];
                lines_.add(grid.snap(to_metres.point(sample.position)));
                marks_.resize(lines_.points.size(), {&sample, !outline.closed && index == outline.samples.size()});
            }
            lines_.end_line();
        }
        tree_.emplace(lines_, EdgeTree::Shape::open_lines);
    }

    std::span<const GridPoint> points() const { return lines_.points; }

    KnotProfile profile_at(Vec2 place) const {
        const std::optional<Edge> edge = tree_ ? tree_->nearest(place) : std::nullopt;
        if (!edge) return {};
        const Sample& from = *marks_[edge->from_index].sample;
        const Sample& to = *marks_[edge->to_index].sample;
        const double share = nearest_share(place, as_vec2(edge->from), as_vec2(edge->to));
        return {.width = lerp(from.leaving_width, to.width, share), .z = lerp(from.z, to.z, share)};
    }

    /// Whether a place is on the straight edge by which a fill closes an open line.
    bool is_on_chord(Vec2 place) const {
        const std::optional<Edge> edge = tree_ ? tree_->nearest(place, 2) : std::nullopt;
        return edge && marks_[edge->to_index].ends_chord;
    }

private:
    struct Mark {
        const Sample* sample = nullptr;
        bool ends_chord = false;
    };

    Rings lines_;
    std::vector<Mark> marks_;
    std::optional<EdgeTree> tree_;
};

/// What had no stroke, as the chord of an open line, gets one of no width.
void add_profile(std::span<const GridPoint> ring, const Profiler& profiler, bool has_bare_chords, Subpath& subpath) {
    const auto is_bare = [&](std::size_t edge) {
        return has_bare_chords &&
               profiler.is_on_chord((as_vec2(ring[edge % ring.size()]) + as_vec2(ring[(edge + 1) % ring.size()])) / 2);
    };
    const std::vector<Knot> knots = std::exchange(subpath.knots, {});
    for (std::size_t point = 0; point < ring.size(); ++point) {
        const KnotProfile profile = profiler.profile_at(as_vec2(ring[point]));
        const auto add = [&](bool bare) {
            subpath.knots.push_back(knots[point]);
            subpath.profile.push_back({.width = bare ? 0 : profile.width, .z = profile.z});
        };
        add(is_bare(point + ring.size() - 1));
        if (is_bare(point) != is_bare(point + ring.size() - 1)) add(is_bare(point));
    }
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

std::vector<Line> carved(const Line& line, std::span<const Hollow* const> hollows, double magnification) {
    const bool fills_closed =
        line.role == Role::island || (line.role == Role::trigger && std::ranges::all_of(line.path, &Subpath::closed));
    if ((!line.fill && !fills_closed) || has_tilt(line.path) || solid_section(line.settings))
        return {with_hollows_clipped(line, hollows)};

    Grid grid = Grid::reaching(bounds(line.path, line.transform).reach());
    for (const Hollow* hollow : hollows) grid = grid.coarser(hollow->grid);
    Sampling sampling = sampling_for(line, magnification);
    sampling.tolerance = std::max(sampling.tolerance, grid.step() / line.transform.largest_stretch());
    refuse_fine_sampling(ShapeBuilder(line, {.magnification = magnification, .finest_grid = grid}));
    Line strokes = line;
    strokes.path.clear();
    std::vector<Polyline> outlines;
    for (const Subpath& subpath : line.path) {
        Polyline outline = sample(subpath, sampling);
        const bool has_area =
            (line.fill || subpath.closed) &&
            (line.path.size() == 1 || !fill_region({&outline, 1}, line.transform, FillRule::nonzero, grid).empty());
        has_area ? outlines.push_back(std::move(outline)) : strokes.path.push_back(subpath);
    }
    Rings region = fill_region(outlines, line.transform, line.fill ? line.fill->rule : FillRule::nonzero, grid);
    const double whole = signed_area(region);
    for (const Hollow* hollow : hollows) {
        Rings moved;
        add_moved(hollow->region, hollow->grid, {}, grid, moved);
        region.append(moved, true);
    }
    region = polygon_boolean(region, Inside::positive, grid);
    if (signed_area(region) == whole) return {with_hollows_clipped(line, hollows)};

    std::vector<Line> lines;
    if (!region.empty()) {
        const bool has_bare_chords = line.stroke.width > 0 && !std::ranges::all_of(outlines, &Polyline::closed);
        const bool has_profile = has_bare_chords || std::ranges::any_of(line.path, [](const Subpath& subpath) {
                                     return !subpath.profile.empty();
                                 });
        if (!has_profile) outlines.clear();
        const Profiler profiler(outlines, line.transform, grid);
        if (has_profile) region = split_edges(std::move(region), profiler.points());
        Line& rest = lines.emplace_back(line);
        rest.is_carved = true;
        rest.path = transformed(path_of(region, grid), line.transform.inverse());
        for (std::size_t ring = 0; has_profile && ring < region.size(); ++ring)
            add_profile(region[ring], profiler, has_bare_chords, rest.path[ring]);
    }
    if (!strokes.path.empty()) lines.push_back(with_hollows_clipped(std::move(strokes), hollows));
    return lines;
}

}  // namespace splinebake
