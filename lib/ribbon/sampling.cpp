#include "ribbon/sampling.hpp"

#include <array>
#include <span>

#include "geometry/vec3.hpp"

namespace splinebake {
namespace {

/// cos(1.1 degrees). Handles that an editor rounded to a few decimals still make a smooth knot.
constexpr double smooth_alignment = 0.9998;
/// cos(45 degrees): the most that a stroked segment may turn, however thin the stroke.
constexpr double least_alignment = 0.7071;
/// The error is measured at three points of a segment. Between them it can be a few per cent larger.
constexpr double probe_margin = 0.93;
constexpr int deepest_halving = 24;

/// A span's width and height, or those of a part of it.
struct Profile {
    KnotProfile from, to;
    double start = 0, end = 1;

    double width(double t) const { return lerp(from.width, to.width, lerp(start, end, t)); }
    double z(double t) const {
        if (from.z == to.z && !bends()) return from.z;
        return Cubic{{from.z}, {from.z + from.leaving_z}, {to.z + to.arriving_z}, {to.z}}.at(lerp(start, end, t)).x;
    }
    bool bends() const { return from.leaving_z != 0 || to.arriving_z != 0; }
};

bool is_within(Vec2 a, Vec2 b, double distance) { return dot(a - b, a - b) <= distance * distance; }

/// Also true for a span that is written as a curve, with its handles on the chord.
bool is_straight(const Cubic& curve, double weld) {
    const auto on_chord = [&](Vec2 p) { return is_within(p, nearest_on_segment(p, curve.p0, curve.p3), weld / 1000); };
    return on_chord(curve.p1) && on_chord(curve.p2);
}

Cubic without_tiny_handles(Cubic curve, double weld) {
    if (is_within(curve.p0, curve.p1, weld)) curve.p1 = curve.p0;
    if (is_within(curve.p3, curve.p2, weld)) curve.p2 = curve.p3;
    return curve;
}

class Sampler {
public:
    explicit Sampler(const Sampling& sampling) : sampling_(sampling) {}

    Polyline run(const Subpath& subpath) {
        const auto profile_of = [&](std::size_t knot) {
            return subpath.profile.empty() ? KnotProfile{} : subpath.profile[knot];
        };
        samples_.reserve(subpath.knots.size() * (sampling_.resolution > 0 ? std::min(sampling_.resolution, 16) : 4) +
                         1);
        push({subpath.knots[0].position, {1, 0}, profile_of(0).width, profile_of(0).z}, 0);
        for (std::size_t span = 0; span < subpath.span_count(); ++span) {
            add_span(without_tiny_handles(subpath.span(span), sampling_.weld),
                     {profile_of(span), profile_of(subpath.knot_after(span))});
        }
        Polyline polyline{.closed = subpath.closed && samples_.size() > 2, .length = samples_.back().distance};
        if (polyline.closed) {
            samples_[0].arriving = samples_.back().arriving;
            samples_[0].width = samples_.back().width;
            samples_[0].is_corner = dot(heading_, first_heading_) < smooth_alignment;
            samples_.pop_back();
        } else {
            samples_[0].arriving = samples_[0].leaving;
            samples_[0].width = samples_[0].leaving_width;
        }
        polyline.samples = std::move(samples_);
        return polyline;
    }

private:
    struct Probe {
        Vec2 position, direction;
        double width, z;
        double t = 0;
    };

    void push(const Probe& probe, double distance) {
        const auto width = static_cast<float>(probe.width);
        samples_.push_back(
            {probe.position, probe.direction, probe.direction, distance, width, width, static_cast<float>(probe.z)});
    }

    void add_span(const Cubic& curve, const Profile& profile) {
        const std::size_t knot = samples_.size() - 1;
        const Vec2 here = samples_[knot].position;
        if (is_within(here, curve.p3, sampling_.weld) && is_within(here, curve.p1, sampling_.weld) &&
            is_within(here, curve.p2, sampling_.weld)) {
            return;
        }
        Vec2 first = curve.start_direction();
        Vec2 last = curve.end_direction();
        if (!profile.bends() && is_straight(curve, sampling_.weld)) {
            chord_to(curve.p3, profile, 1);
            first = last = samples_.back().arriving;
        } else if (sampling_.resolution > 0) {
            for (int step = 1; step <= sampling_.resolution; ++step) {
                const double t = static_cast<double>(step) / sampling_.resolution;
                chord_to(curve.at(t), profile, t);
            }
        } else {
            follow_between_cusps(curve, profile);
        }
        if (knot + 1 == samples_.size()) return;
        samples_[knot].leaving_width = static_cast<float>(profile.from.width);
        if (knot == 0)
            first_heading_ = first;
        else
            samples_[knot].is_corner = dot(heading_, first) < smooth_alignment;
        heading_ = last;
    }

    void chord_to(Vec2 position, const Profile& profile, double t) {
        Sample& previous = samples_.back();
        const double size = length(position - previous.position);
        if (size <= sampling_.weld) return;
        previous.leaving = (position - previous.position) * (1 / size);
        push({position, previous.leaving, profile.width(t), profile.z(t)}, previous.distance + size);
    }

    /// At a cusp the velocity vanishes, so the direction there has to come from each side's own handles.
    void follow_between_cusps(const Cubic& curve, Profile profile) {
        std::array<double, 5> cuts{1, 1, 1, 1, 1};
        std::size_t count = 0;
        curve.for_each_extreme([&](double t) {
            if (is_within(curve.velocity(t), {}, 3 * sampling_.weld)) cuts[count++] = t;
        });
        if (count == 0) {
            follow(curve, profile);
            return;
        }
        std::sort(cuts.begin(), cuts.end());
        for (const double cut : cuts) {
            const Cubic part = without_tiny_handles(curve.part(profile.start, cut), sampling_.weld);
            if (part.p1 == part.p0 && part.p2 == part.p3 && is_within(part.p0, part.p3, sampling_.weld)) continue;
            profile.end = cut;
            follow(part, profile);
            profile.start = cut;
        }
    }

    static Probe probe(const Cubic& curve, const Profile& profile, double t) {
        const Vec2 direction = t == 0   ? curve.start_direction()
                               : t == 1 ? curve.end_direction()
                                        : normalized(curve.velocity(t));
        return {curve.at(t), direction, profile.width(t), profile.z(t), t};
    }

    /// Spreads the samples so that each segment has about the same error, then halves any that still has too much.
    void follow(const Cubic& curve, const Profile& profile) {
        constexpr int bins = 12;
        const double half_width = sampling_.half_width * std::max(profile.from.width, profile.to.width);
        std::array<double, bins + 1> need{};
        for (int bin = 0; bin < bins; ++bin) {
            const double t = (bin + 0.5) / bins;
            const Vec2 velocity = curve.velocity(t);
            const double speed = length(velocity);
            const double turning = speed > 0 ? std::abs(cross(velocity, curve.acceleration(t))) / (speed * speed) : 0;
            // A chord over angle a of an arc of radius r strays by r a^2 / 8. No bin can turn more than half a turn.
            const double angle = std::min(turning / bins, 3.2);
            const double squared = angle * (speed / bins + half_width * angle) / (8 * sampling_.tolerance);
            need[bin + 1] = need[bin] + std::sqrt(squared / probe_margin);
        }
        const int count = std::max(1, static_cast<int>(std::ceil(need[bins])));
        Probe from = probe(curve, profile, 0);
        samples_.back().leaving = from.direction;
        for (int step = 1, bin = 0; step <= count; ++step) {
            double t = 1;
            if (step < count) {
                const double wanted = need[bins] * step / count;
                while (need[bin + 1] < wanted) ++bin;
                t = (bin + (wanted - need[bin]) / (need[bin + 1] - need[bin])) / bins;
            }
            const Probe to = probe(curve, profile, t);
            refine(curve, profile, from, to, 0);
            from = to;
        }
    }

    void refine(const Cubic& curve, const Profile& profile, const Probe& from, const Probe& to, int depth) {
        if (depth < deepest_halving && !fits(curve, profile, from, to)) {
            const Probe middle = probe(curve, profile, (from.t + to.t) / 2);
            refine(curve, profile, from, middle, depth + 1);
            refine(curve, profile, middle, to, depth + 1);
            return;
        }
        if (to.direction == Vec2{}) return;
        // An arc is longer than its chord by a 24th of the squared angle.
        const double arc = length(to.position - from.position) * (1 + (1 - dot(from.direction, to.direction)) / 12);
        push(to, samples_.back().distance + arc);
    }

    bool fits(const Cubic& curve, const Profile& profile, const Probe& from, const Probe& to) const {
        const auto inner = [&](double share) { return probe(curve, profile, lerp(from.t, to.t, share)); };
        const std::array probes{from, inner(0.25), inner(0.5), inner(0.75), to};
        const auto alignment = [](const Probe& a, const Probe& b) {
            return a.direction == Vec2{} || b.direction == Vec2{} ? 1 : dot(a.direction, b.direction);
        };
        // A turn that falls between two probes swings the outer edge out where it is not measured.
        double unseen = 0;
        for (std::size_t i = 1; i < probes.size() && sampling_.half_width > 0; ++i) {
            if (alignment(from, probes[i]) < least_alignment) return false;
            unseen = std::max(unseen,
                              sampling_.half_width * probes[i].width * (1 - alignment(probes[i - 1], probes[i])) / 4);
        }
        const double allowed =
            std::min(sampling_.tolerance * probe_margin, sampling_.tolerance * (1 + probe_margin) / 2 - unseen);
        if (allowed <= 0) return false;
        for (const double side : {sampling_.half_width, -sampling_.half_width}) {
            const auto edge = [side](const Probe& p) {
                return p.position + turned_left(p.direction) * (side * p.width);
            };
            for (const Probe& measured : std::span(probes).subspan(1, 3)) {
                const double along = nearest_share(edge(measured), edge(from), edge(to));
                if (!is_within(edge(measured), lerp(edge(from), edge(to), along), allowed)) return false;
            }
        }
        const Vec3 start = with_z(from.position, from.z);
        const Vec3 chord = normalized(with_z(to.position, to.z) - start);
        const auto keeps_height = [&](const Probe& measured) {
            return std::abs(square_to(with_z(measured.position, measured.z) - start, chord).z) <= allowed;
        };
        return std::all_of(probes.begin() + 1, probes.end() - 1, keeps_height);
    }

    const Sampling& sampling_;
    std::vector<Sample> samples_;
    Vec2 first_heading_;
    Vec2 heading_;
};

}  // namespace

Polyline sample(const Subpath& subpath, const Sampling& sampling) { return Sampler(sampling).run(subpath); }

std::vector<Polyline> sample(const Path& path, const Sampling& sampling) {
    std::vector<Polyline> polylines;
    polylines.reserve(path.size());
    for (const Subpath& subpath : path) {
        if (!subpath.knots.empty()) polylines.push_back(sample(subpath, sampling));
    }
    return polylines;
}

double estimate_samples(const Subpath& subpath, const Sampling& sampling) {
    double widest = subpath.profile.empty() ? 1 : 0;
    double z_bend = 0;
    for (const KnotProfile& profile : subpath.profile) {
        widest = std::max(widest, profile.width);
        z_bend += std::sqrt((std::abs(profile.leaving_z) + std::abs(profile.arriving_z)) / sampling.tolerance);
    }
    double count = 1 + z_bend;
    double turning = subpath.closed ? 0 : 6;  // Two round caps.
    Vec2 heading;
    for (std::size_t span = 0; span < subpath.span_count(); ++span) {
        const Cubic curve = subpath.span(span);
        const Vec2 start = curve.start_direction();
        if (span > 0) turning += length(start - heading);
        heading = start;
        count += 1;
        if (!subpath.is_curved(span)) continue;
        heading = curve.end_direction();
        if (sampling.resolution > 0) {
            count += sampling.resolution - 1;
            continue;
        }
        const auto bulge = [&](Vec2 p) { return length(p - nearest_on_segment(p, curve.p0, curve.p3)); };
        count += std::sqrt((bulge(curve.p1) + bulge(curve.p2)) / (2 * sampling.tolerance));
        turning += length(heading - start);
    }
    return count + turning * std::sqrt(sampling.half_width * widest / (8 * sampling.tolerance));
}

}  // namespace splinebake
