#include "bake/sweep_builder.hpp"

#include <algorithm>
#include <numeric>

#include "geometry/trig.hpp"
#include "sweep/dashes.hpp"
#include "sweep/guide.hpp"
#include "sweep/seen.hpp"
#include "terrain/block.hpp"

namespace splinebake {
namespace {

/// In grid steps. A thinner section, or a shorter step along the line, could round away to nothing.
constexpr double least_swept_size = 4;

const std::optional<Section>& section_for(const Line& line, SweepUse use) {
    return use == SweepUse::seen ? line.settings.cross_section : solid_section(line.settings);
}

double depth_for(const Line& line, SweepUse use) {
    return use == SweepUse::seen ? line.settings.render_depth.value_or(0) : line.settings.depth.value_or(default_depth);
}

double mean_stretch(const Transform& transform) { return std::sqrt(std::abs(transform.determinant())); }

double width_in_metres(const Line& line, const StrokeRecipe& stroke) {
    return stroke.width * (stroke.in_metres ? 1 : mean_stretch(line.transform));
}

double widest_scale(const Path& path) {
    double most = 0;
    for (const Subpath& subpath : path) {
        if (subpath.profile.empty()) most = std::max(most, 1.0);
        for (const KnotProfile& knot : subpath.profile) most = std::max(most, knot.width);
    }
    return most;
}

/// The faces at an end are as wide as the section's undivided edges, so they must be that much shorter.
void shorten_end_cells(std::vector<SweepRib>& ribs, const SweptSection& section) {
    if (ribs.size() < 2) return;
    const double share = std::min(0.3, length(section.longest_edge()) / length(section.box().size()));
    const SweepRib last = rib_between(ribs[ribs.size() - 2], ribs.back(), 1 - share);
    ribs.insert(ribs.begin() + 1, rib_between(ribs[0], ribs[1], share));
    ribs.insert(ribs.end() - 1, last);
}

class SweepBuilder {
public:
    SweepBuilder(const Line& line, const ShapeFrame& frame, const StrokeRecipe& stroke, SweepUse use)
        : line_(line), frame_(frame), stroke_(stroke), use_(use) {
        // A stroke in the line's own units is shaped there, but at the scale of z and with left to the level's left.
        const double scale = mean_stretch(line.transform);
        const Transform before = stroke.in_metres
                                     ? line.transform
                                     : Transform::scaling(scale, std::copysign(scale, line.transform.determinant()));
        after_ = stroke.in_metres ? frame.distortion : frame.distortion * line.transform * before.inverse();
        path_ = transformed(line.path, before);
        if (stroke.closes_all) path_ = closed_by_chords(std::move(path_));
    }

    Sweep run() const {
        const double reach = section_box(line_, stroke_, use_, frame_.plane).reach();
        Grid grid = frame_.finest_grid.coarser(Grid::reaching(std::max(
            bounds(path_, after_).reach() + reach * after_.largest_stretch(), z_range(path_).reach() + reach)));
        for (;;) {
            double furthest = 0;
            Sweep sweep = on_grid(grid, furthest);
            // Only a long mitre reaches past what the grid leaves to spare.
            const Grid needed = grid.coarser(Grid::reaching(furthest / 1.9));
            if (std::exchange(grid, needed) == needed) return sweep;
        }
    }

private:
    SweptSection section(double tolerance, double thinnest) const {
        const std::optional<Section>& given = section_for(line_, use_);
        const double width = width_in_metres(line_, stroke_);
        // A piece has up to four faces for each corner of its part, and a prism has no more.
        const std::size_t most_corners = frame_.max_convex_vertices;
        if (given && given->points.empty()) return round_section(width, tolerance, thinnest, most_corners);
        if (given) return polygon_section(given->points, thinnest, most_corners);
        const Heights span = depth_span(depth_for(line_, use_), line_.role == Role::floor, frame_.plane);
        // Paint and the road under it each stray by the tolerance, and the road must not show through.
        const bool is_paint = line_.role == Role::decor && line_.settings.along_line && span.top == span.bottom;
        const double lift = is_paint ? 1.5 * tolerance : 0;
        SweptSection slab = slab_section(width, span.bottom + lift, span.top + lift, thinnest);
        const double bevel = use_ == SweepUse::seen ? line_.settings.render_bevel.value_or(0) : 0;
        return bevel > 0 ? rounded_slab(slab, bevel, bevel_bands(bevel, tolerance), thinnest) : slab;
    }

    /// A twisted face is folded along its diagonal, at an angle that grows with its width however short it is, and a
    /// ball feels that as ripples. So wide faces are divided, for as long as the longer steps pay for it.
    SweptSection divided_for_twist(SweptSection whole, SpineSampling sampling) const {
        constexpr double most_parts = 32;
        // A convex piece spans a whole face.
        if (sampling.resolution > 0 || whole.is_round || (frame_.wants_pieces && use_ == SweepUse::solid)) return whole;
        const double width = std::max(whole.longest_edge().x, whole.longest_edge().y);
        double steps = 0;
        double twist_steps = 0;
        for (const Subpath& subpath : path_) {
            const std::vector<Station> stations = sample_spine(subpath, sampling).stations;
            steps += static_cast<double>(stations.size());
            for (std::size_t index = 1; index < stations.size(); ++index) {
                const Station& station = stations[index];
                twist_steps += std::abs(station.twist) * (station.distance - stations[index - 1].distance) *
                               station.width * width / 4 / sampling.tolerance;
            }
        }
        const double parts = std::min(std::round(2 * twist_steps / std::max(steps, 1.0)), most_parts);
        if (parts < 2) return whole;

        return with_short_edges(whole, width / parts);
    }

    std::vector<Spine> spines_of(const Subpath& subpath, const SpineSampling& sampling) const {
        std::vector<Spine> spines;
        spines.push_back(sample_spine(subpath, sampling));
        if (!stroke_.dashed || spines[0].stations.empty()) return spines;
        const double scale = mean_stretch(line_.transform);
        std::vector<double> pattern = line_.stroke.dashes;
        for (double& dash_length : pattern) dash_length *= scale;
        return dashes_of(spines[0], pattern, line_.stroke.dash_offset * scale);
    }

    Sweep on_grid(Grid grid, double& furthest) const {
        const double stretch = std::max(1.0, after_.largest_stretch());
        const double wanted = stroke_.tolerance.value_or(line_.settings.tolerance.value_or(default_tolerance)) /
                              std::max(1.0, frame_.magnification);
        const double tolerance = std::max(wanted - grid.step(), grid.step()) / stretch;
        const double thinnest = least_swept_size * grid.step() /
                                std::clamp(after_.smallest_stretch(), stretch / 100, std::max(1.0, stretch / 100));
        const std::optional<Section>& given = section_for(line_, use_);
        // The facets of a tube take half of the tolerance.
        const double share = given && given->points.empty() ? 0.5 : 1;

        Sweep sweep{section(tolerance * share, thinnest),
                    given || line_.role == Role::floor ? Stance::square : Stance::upright,
                    {after_, grid}};
        sweep.mean_stretch = mean_stretch(after_);
        const SweptSection& shape = sweep.section;
        const bool has_caps = shape.is_slab || shape.is_round;
        SpineSampling sampling{stroke_.tolerance ? 0 : line_.settings.resolution.value_or(0), tolerance * share,
                               shape.box(), !shape.is_slab, sweep.stance};
        sweep.section = divided_for_twist(std::move(sweep.section), sampling);
        sampling.longest_edge = shape.longest_edge();
        sampling.most_stations = std::min(max_stations, max_swept_vertices / shape.points.size());
        const RibStyle style{line_.stroke.join,
                             line_.stroke.miter_limit,
                             has_caps ? line_.stroke.cap : Cap::butt,
                             shape.box().high.x,
                             shape.reach(),
                             tolerance * share,
                             shape.least_width,
                             !shape.is_slab};
        const Vec2 corner{std::max(-sampling.section.low.x, sampling.section.high.x),
                          std::max(-sampling.section.low.y, sampling.section.high.y)};
        Box plan;
        for (const Subpath& subpath : path_) {
            for (const Spine& spine : spines_of(subpath, sampling)) {
                std::vector<SweepRib> ribs = ribs_of(spine, style);
                if (!spine.closed && !shape.corners.empty()) shorten_end_cells(ribs, shape);
                if (ribs.size() > sampling.most_stations) refuse_large_sweep();
                sampling.most_stations -= ribs.size();
                for (const SweepRib& rib : ribs) {
                    const auto spread = [&](double left, double up) {
                        return std::abs(left) * corner.x + std::abs(up) * corner.y;
                    };
                    const Vec2 half{spread(rib.left.x, rib.up.x), spread(rib.left.y, rib.up.y)};
                    plan.add(Box{rib.origin.xy() - half, rib.origin.xy() + half});
                    furthest = std::max(furthest, std::abs(rib.origin.z) + spread(rib.left.z, rib.up.z));
                }
                Tubes tubes = tubes_of(std::move(ribs), spine.closed,
                                       {shape.points, thinnest / 2, sweep.stance, shape.is_ribbon()});
                if (!tubes.ribs.empty()) sweep.runs.push_back(std::move(tubes));
            }
        }
        sweep.box = after_.box(plan);
        furthest = std::max(furthest, sweep.box.reach());
        return sweep;
    }

    const Line& line_;
    const ShapeFrame& frame_;
    const StrokeRecipe& stroke_;
    SweepUse use_;
    Transform after_;
    Path path_;
};

}  // namespace

std::optional<Vec3> Sweep::tight_bend() const {
    for (const Tubes& tubes : runs) {
        if (tubes.tight_bend) return with_z(placement.transform.point(tubes.tight_bend->xy()), tubes.tight_bend->z);
    }
    return std::nullopt;
}

Sweep sweep_line(const Line& line, const ShapeFrame& frame, const StrokeRecipe& stroke, SweepUse use) {
    return SweepBuilder(line, frame, stroke, use).run();
}

TriangleMesh seen_mesh(const Sweep& sweep, std::optional<double> uv_length) {
    TriangleMesh mesh;
    for (const Tubes& tubes : sweep.runs) {
        double u_scale = sweep.mean_stretch / uv_length.value_or(1);
        // A closed line takes a whole number of repeats, so that its texture meets itself.
        const double repeats = (tubes.ribs.back().distance - tubes.ribs.front().distance) * u_scale;
        if (uv_length && tubes.is_ring) u_scale *= std::max(1.0, std::round(repeats)) / repeats;
        add_seen_sweep(tubes, sweep.section, sweep.stance, sweep.placement, u_scale, mesh);
    }

    return mesh;
}

SweepCost sweep_cost(const Line& line, const StrokeRecipe& stroke, SweepUse use) {
    const std::optional<Section>& given = section_for(line, use);
    const double tolerance = stroke.tolerance.value_or(line.settings.tolerance.value_or(default_tolerance));
    const double width = section_box(line, stroke, use, Plane::xz).size().x;
    SweepCost cost{4};
    if (given)
        cost.rails = given->points.empty() ? std::clamp(pi * std::sqrt(width / 2 / tolerance), 8.0, 1024.0)
                                           : static_cast<double>(given->points.size());
    for (const Subpath& subpath : line.path) {
        for (std::size_t span = 0; span < subpath.span_count() && !subpath.profile.empty(); ++span) {
            const double turn = std::abs(subpath.profile[subpath.knot_after(span)].tilt - subpath.profile[span].tilt);
            cost.twist_samples +=
                turn * pi / 180 *
                (line.settings.resolution && !stroke.tolerance ? 1
                                                               : width / 4 / tolerance / (given ? cost.rails / 4 : 1));
        }
    }
    return cost;
}

Box section_box(const Line& line, const StrokeRecipe& stroke, SweepUse use, Plane plane) {
    const std::optional<Section>& given = section_for(line, use);
    const double scale = widest_scale(line.path);
    const double half = scale * width_in_metres(line, stroke) / 2;
    if (!given) {
        const Heights span = depth_span(depth_for(line, use), line.role == Role::floor, plane);
        return {{-half, span.bottom}, {half, span.top}};
    }
    Box box = given->points.empty() ? Box{{-half, -half}, {half, half}} : Box{};
    for (const Vec2 point : given->points) box.add(point * scale);
    return box;
}

}  // namespace splinebake
