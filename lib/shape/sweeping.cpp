#include "shape/sweeping.hpp"

#include <algorithm>
#include <numeric>

#include "geometry/trig.hpp"
#include "mesh/cutting.hpp"
#include "sweep/corners.hpp"
#include "sweep/dashes.hpp"
#include "sweep/guide.hpp"
#include "sweep/offset.hpp"
#include "sweep/seen.hpp"
#include "terrain/block.hpp"

namespace splinebake {
namespace {

/// In grid steps. A thinner section, or a shorter step along the line, could round away to nothing.
constexpr double least_swept_size = 4;

/// The faces at an end are as wide as the section's undivided edges, so they must be that much shorter.
void shorten_end_cells(std::vector<SweepRib>& ribs, const SweptSection& section) {
    if (ribs.size() < 2) return;
    const double share = std::min(0.3, length(section.longest_edge()) / length(section.box().size()));
    const SweepRib last = rib_between(ribs[ribs.size() - 2], ribs.back(), 1 - share);
    ribs.insert(ribs.begin() + 1, rib_between(ribs[0], ribs[1], share));
    ribs.insert(ribs.end() - 1, last);
}

void make_pliant(const Spans& spans, std::size_t subpath, Spine& spine) {
    std::vector<Station> stations = spine.stations;
    for (const Span& span : spans.pliant) {
        if (span.subpath != subpath) continue;
        const double from = span.from * spine.length();
        const double steps = std::ceil((span.to * spine.length() - from) / spans.rib_spacing);
        for (int step = 0; step <= steps; ++step) {
            const double distance = from + step * spans.rib_spacing;
            const auto next =
                std::ranges::lower_bound(spine.stations, distance - spans.rib_spacing / 4, {}, &Station::distance);
            if (next != spine.stations.end() && next->distance > distance + spans.rib_spacing / 4)
                stations.push_back(spine.at(distance));
        }
    }
    std::ranges::stable_sort(stations, {}, &Station::distance);
    spine.stations = std::move(stations);
}

/// What lies of some parts of a spine within the spans that are made.
std::vector<Spine> within_spans(const std::vector<Spine>& parts, const Spine& whole, const Spans& spans,
                                std::size_t subpath) {
    std::vector<Spine> kept;
    const double lap = whole.length();
    for (const Span& span : spans.made) {
        if (span.subpath != subpath) continue;
        if (span.to - span.from >= 1) return parts;
        for (const Spine& part : parts) {
            for (const double shift : part.closed || !whole.closed ? std::vector{0.0} : std::vector{-lap, 0.0, lap}) {
                const double from =
                    part.closed ? span.from * lap : std::max(span.from * lap + shift, part.stations[0].distance);
                const double to = part.closed ? span.to * lap : std::min(span.to * lap + shift, part.length());
                if (to - from > default_snap) kept.push_back(part.between(from, to));
            }
        }
    }
    return kept;
}

class SweepBuilder {
public:
    SweepBuilder(const Mould& mould, const Figure& figure, const Nib& nib, const Swept& swept, PieceLimit pieces)
        : course_(mould.item->course),
          frame_(mould.frame),
          figure_(figure),
          nib_(nib),
          swept_(swept),
          pieces_(pieces),
          spans_(mould.cuts.spans.get()) {
        // A stroke in the line's own units is shaped there, but at the scale of z and with left to the level's left.
        const double scale = course_.transform.mean_stretch();
        const Transform stretch = Transform::scaling(course_.plan_scale, course_.plan_scale);
        const Transform drawn = nib.in_metres
                                    ? course_.transform
                                    : Transform::scaling(scale, std::copysign(scale, course_.transform.determinant()));
        after_ =
            (nib.in_metres ? frame_.distortion : frame_.distortion * course_.transform * drawn.inverse()) * stretch;
        path_ = transformed(course_.path, stretch.inverse() * drawn);
        if (nib.closes_all) path_ = closed_by_chords(std::move(path_));
    }

    Sweep run() const {
        const double reach = section_box(course_, figure_).reach();
        Grid grid = frame_.finest_grid.coarser(Grid::reaching(std::max(
            bounds(path_, after_).reach() + reach * after_.largest_stretch(), z_range(path_).reach() + reach)));
        if (frame_.clip != nullptr) grid = grid.coarser(frame_.clip->grid());
        for (;;) {
            double furthest = 0;
            Sweep sweep = on_grid(grid, furthest);
            // Only a long mitre reaches past what the grid leaves to spare.
            const Grid needed = grid.coarser(Grid::reaching(furthest / 1.9));
            if (std::exchange(grid, needed) == needed) return sweep;
        }
    }

    std::vector<Crosscuts> crosscuts() const {
        const Box box = section(0.01, 0).box();
        const double offset = track() != nullptr ? track()->side_offset : 0;
        std::vector<Crosscuts> all(spine_count());
        for (std::size_t index = 0; index < all.size(); ++index) {
            const Spine spine = spine_of(index, {figure_.fineness.resolution, 0.01, box});
            all[index].closed = spine.closed;
            for (const Station& station : spine.stations) {
                const auto at = [&](double left) {
                    const Vec3 place = station.position + station.left * (offset + left * station.width);
                    return with_z(after_.point(place.xy()), place.z);
                };
                Crosscut& cut = all[index].cuts.emplace_back(
                    Crosscut{station.distance / spine.length(), at(box.high.x), at(box.centre().x), at(box.low.x)});
                if (after_.determinant() < 0) std::swap(cut.left, cut.right);
            }
        }
        return all;
    }

private:
    std::size_t spine_count() const { return track() != nullptr ? track()->spines.size() : path_.size(); }
    Spine spine_of(std::size_t index, const SpineSampling& sampling) const {
        return track() != nullptr ? as_ridden(track()->spines[index]) : sample_spine(path_[index], sampling);
    }

    SweptSection section(double tolerance, double thinnest) const {
        const double width = nib_.width * (nib_.in_metres ? 1 : course_.transform.mean_stretch()) / course_.plan_scale;
        // A piece has up to four faces for each corner of its part, and a prism has no more.
        const std::size_t most_corners = pieces_.value_or(64);
        if (const auto* polygon = std::get_if<Swept::Polygon>(&swept_.section)) {
            Swept::Polygon points = *polygon;
            for (Vec2& point : points) point.x /= course_.plan_scale;
            return polygon_section(std::move(points), thinnest, most_corners);
        }
        const auto* given = std::get_if<Swept::Slab>(&swept_.section);
        if (given == nullptr) return round_section(width, tolerance, thinnest, most_corners);
        // Paint and the road under it each stray by the tolerance, and the road must not show through.
        const Heights span = figure_.span.raised(given->is_paint ? 1.5 * tolerance : 0);
        SweptSection slab = slab_section(width, span.bottom, span.top, thinnest);
        return given->bevel > 0 ? rounded_slab(slab, given->bevel, bevel_bands(given->bevel, tolerance), thinnest)
                                : slab;
    }

    /// A twisted face is folded along its diagonal, at an angle that grows with its width however short it is, and a
    /// ball feels that as ripples. So wide faces are divided, for as long as the longer steps pay for it.
    SweptSection divided_for_twist(SweptSection whole, SpineSampling sampling) const {
        constexpr double most_parts = 32;
        // A convex piece spans a whole face.
        if (sampling.resolution > 0 || whole.is_round || pieces_) return whole;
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

    const HostTrack* track() const {
        return nib_.closes_all || course_.plan_scale != 1 ? nullptr : course_.track.get();
    }

    /// With the rider's own distances, as far as the bends of the host tell them.
    Spine as_ridden(Spine spine) const {
        double host = spine.stations.empty() ? 0 : spine.stations[0].distance, own = 0;
        for (Station& station : spine.stations) {
            const double gone = station.distance - std::exchange(host, station.distance);
            station.distance = own += gone * std::max(0.05, 1 - station.bend * track()->side_offset);
            if (swept_.is_upright) station.up = {0, 0, 1};
        }
        return spine;
    }

    /// One list for each subpath or dash.
    std::vector<std::pair<std::vector<SweepRib>, bool>> all_ribs(SpineSampling sampling, const RibStyle& style) const {
        std::vector<double> pattern = course_.dashes;
        const double scale = course_.transform.mean_stretch() / course_.plan_scale;
        for (double& dash_length : pattern) dash_length *= scale;
        std::vector<std::pair<std::vector<SweepRib>, bool>> runs;
        for (std::size_t index = 0; index < spine_count(); ++index) {
            Spine whole = spine_of(index, sampling);
            const bool has_length = !whole.stations.empty();
            if (spans_ != nullptr && has_length) make_pliant(*spans_, index, whole);
            std::vector<Spine> spines = nib_.is_dashed && has_length
                                            ? dashes_of(whole, pattern, course_.dash_offset * scale)
                                            : std::vector{whole};
            if (spans_ != nullptr && has_length) spines = within_spans(spines, whole, *spans_, index);
            for (const Spine& spine : spines) {
                const std::size_t count = runs.emplace_back(ribs_of(spine, style), spine.closed).first.size();
                if (count > sampling.most_stations) refuse_large_sweep();
                sampling.most_stations -= count;
            }
        }
        return runs;
    }

    Sweep on_grid(Grid grid, double& furthest) const {
        const double stretch = std::max(1.0, after_.largest_stretch());
        const double wanted = figure_.fineness.tolerance / std::max(1.0, frame_.magnification);
        const double tolerance = std::max(wanted - grid.step(), grid.step()) / stretch;
        const double thinnest = least_swept_size * grid.step() /
                                std::clamp(after_.smallest_stretch(), stretch / 100, std::max(1.0, stretch / 100));
        // The facets of a tube take half of the tolerance.
        const double share = std::holds_alternative<Swept::Round>(swept_.section) ? 0.5 : 1;

        Sweep sweep{
            section(tolerance * share, thinnest), swept_.is_upright ? Stance::upright : Stance::square, {after_, grid}};
        const SweptSection& shape = sweep.section;
        const bool has_caps = shape.is_slab || shape.is_round;
        SpineSampling sampling{figure_.fineness.resolution, tolerance * share, shape.box(), !shape.is_slab,
                               sweep.stance};
        sweep.section = divided_for_twist(std::move(sweep.section), sampling);
        sampling.longest_edge = shape.longest_edge();
        sampling.most_stations = std::min(max_stations, max_swept_vertices / shape.points.size());
        const double offset = track() != nullptr ? track()->side_offset : 0;
        const RibStyle style{course_.join,
                             course_.miter_limit,
                             has_caps ? course_.cap : Cap::butt,
                             shape.box().high.x,
                             shape.reach() + std::abs(offset),
                             tolerance * share,
                             shape.least_width,
                             !shape.is_slab,
                             shape.is_round,
                             track() != nullptr ? track()->corner_reach : course_.corner_reach / course_.plan_scale,
                             offset};
        auto runs = all_ribs(sampling, style);
        bool is_divided = false;
        for (auto& [ribs, closed] : runs) {
            const auto is_in_corner = [](const SweepRib& one, const SweepRib& next) {
                return one.is_kinked() && one.distance == next.distance;
            };
            const auto kinked = std::ranges::adjacent_find(ribs, is_in_corner);
            if (kinked == ribs.end()) continue;
            if (!std::exchange(is_divided, true)) sweep.section = divided_at(shape, -offset, kinked->lean);
            divide_twisted_cells(ribs, shape.points, shape.is_ribbon(), sampling.tolerance);
        }
        const Vec2 corner{std::max(-sampling.section.low.x, sampling.section.high.x),
                          std::max(-sampling.section.low.y, sampling.section.high.y)};
        Box plan;
        for (auto& [ribs, closed] : runs) {
            if (!closed && !shape.corners.empty()) shorten_end_cells(ribs, shape);
            for (const SweepRib& rib : ribs) {
                for (const Vec2 point : {corner, -corner, Vec2{corner.x, -corner.y}, Vec2{-corner.x, corner.y}}) {
                    plan.add(rib.at(point).xy());
                    furthest = std::max(furthest, std::abs(rib.at(point).z));
                }
            }
            Tubes tubes = tubes_of(std::move(ribs), closed,
                                   {shape.points, thinnest / 2, sweep.stance, shape.is_ribbon(),
                                    std::max(style.corner_reach, std::abs(offset))});
            if (!tubes.ribs.empty()) sweep.runs.push_back(std::move(tubes));
        }
        sweep.box = after_.box(plan);
        furthest = std::max(furthest, sweep.box.reach());
        return sweep;
    }

    const Course& course_;
    const ShapeFrame& frame_;
    const Figure& figure_;
    const Nib& nib_;
    const Swept& swept_;
    PieceLimit pieces_;
    const Spans* spans_;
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

std::optional<Sweep> sweep_of(const Mould& mould, const Figure& figure, PieceLimit pieces) {
    if (!figure.swept || !figure.nib) return std::nullopt;
    Sweep sweep = SweepBuilder(mould, figure, *figure.nib, *figure.swept, pieces).run();
    if (sweep.runs.empty() && !mould.cuts.spans) return std::nullopt;
    const ClipRegion* clip = mould.frame.clip;
    if (clip != nullptr && clip->effect_on(sweep.box) != ClipRegion::Effect::keeps_all) sweep.clip = clip;
    return sweep;
}

std::vector<Crosscuts> crosscuts_of(const Mould& mould, const Figure& figure) {
    const Nib nib = figure.nib.value_or(fallback_nib);
    const Swept swept = figure.swept.value_or(Swept{Swept::Slab{}});
    return SweepBuilder(mould, figure, nib, swept, {}).crosscuts();
}

TriangleMesh seen_mesh(const Sweep& sweep, std::optional<double> uv_length) {
    TriangleMesh mesh;
    for (const Tubes& tubes : sweep.runs) {
        double u_scale = sweep.placement.transform.mean_stretch() / uv_length.value_or(1);
        // A closed line takes a whole number of repeats, so that its texture meets itself.
        const double repeats = (tubes.ribs.back().distance - tubes.ribs.front().distance) * u_scale;
        if (uv_length && tubes.is_ring) u_scale *= std::max(1.0, std::round(repeats)) / repeats;
        add_seen_sweep(tubes, sweep.section, sweep.stance, sweep.placement, u_scale, mesh);
    }

    const Grid grid = sweep.placement.grid;
    if (sweep.clip != nullptr) return cut_mesh(mesh, sweep.clip->kept_of(sweep.box, grid), grid);
    return mesh;
}

double swept_work(const Course& course, const Figure& figure, double samples) {
    const Swept& swept = figure.swept.value();  // NOLINT(bugprone-unchecked-optional-access)
    const double tolerance = figure.fineness.tolerance;
    const double width = section_box(course, figure).size().x;
    double rails = 4;
    if (std::holds_alternative<Swept::Round>(swept.section))
        rails = std::clamp(pi * std::sqrt(width / 2 / tolerance), 8.0, 1024.0);
    if (const auto* polygon = std::get_if<Swept::Polygon>(&swept.section)) rails = static_cast<double>(polygon->size());
    for (const Subpath& subpath : course.path) {
        for (std::size_t span = 0; span < subpath.span_count() && !subpath.profile.empty(); ++span) {
            const double turn = std::abs(subpath.profile[subpath.knot_after(span)].tilt - subpath.profile[span].tilt);
            samples += turn * pi / 180 * (figure.fineness.resolution > 0 ? 1 : width / tolerance / rails);
        }
    }
    return samples * rails / 2;
}

}  // namespace splinebake
