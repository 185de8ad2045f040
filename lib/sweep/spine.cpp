#include "sweep/spine.hpp"

#include "ribbon/sampling.hpp"
#include "sweep/guide.hpp"

namespace splinebake {
namespace {

/// The error is measured at three places in a step. Between them it can be a few per cent larger.
constexpr double unmeasured_margin = 0.9;
/// cos(25 degrees): the most that any axis may turn in one step, however small the section.
constexpr double least_step_alignment = 0.9063;
/// By resolution, a step may turn much further, but a quarter turn would fold it.
constexpr double least_coarse_alignment = 0.5;
constexpr int deepest_split = 12;

class SpineSampler {
public:
    SpineSampler(const Guide& guide, const SpineSampling& sampling)
        : sampling_(sampling), weld_(weld_for(sampling)), guide_(guide) {}

    static double weld_for(const SpineSampling& sampling) { return std::min(sampling.tolerance, 0.001) * weld_share; }

    std::vector<Station> run(double from, double to) {
        const std::vector<Guide::Post>& posts = guide_.posts();
        auto first =
            static_cast<std::size_t>(std::ranges::upper_bound(posts, from, {}, &Guide::Post::distance) - posts.begin());
        for (first = std::max<std::size_t>(first, 1) - 1; first > 0 && posts[first].t > 0;) --first;
        for (; first < posts.size() && posts[first].distance < to; first = last_post_ + 1) {
            first_post_ = last_post_ = first;
            while (last_post_ + 1 < posts.size() && posts[last_post_ + 1].span == posts[first].span) ++last_post_;
            const Probe start = from > posts[first].distance ? probe_at(from) : probe(0);
            stations_.push_back(start.station);
            split(start, to < posts[last_post_].distance ? probe_at(to) : probe(1),
                  guide_.is_plain(posts[first].span) ? 1 : std::max(1, sampling_.resolution), 0);
        }
        return std::move(stations_);
    }

private:
    struct Probe {
        double t;
        Station station;
    };

    Probe probe(double t) const {
        const auto begin = guide_.posts().begin();
        const auto after = std::upper_bound(begin + static_cast<std::ptrdiff_t>(first_post_ + 1),
                                            begin + static_cast<std::ptrdiff_t>(last_post_), t,
                                            [](double wanted, const Guide::Post& post) { return wanted < post.t; });
        const auto post = static_cast<std::size_t>(after - begin - 1);
        return {t, guide_.station(post, t, t == 1 ? after->distance : guide_.distance_at(post, t))};
    }

    Probe probe_at(double distance) const {
        double low = 0, high = 1;
        for (int halving = 0; halving < 48; ++halving)
            (probe((low + high) / 2).station.distance < distance ? low : high) = (low + high) / 2;
        return probe(high);
    }

    void split(Probe from, const Probe& end, int count, int depth) {
        const double start = from.t;
        for (int step = 1; step <= count; ++step) {
            const Probe to = step == count ? end : probe(lerp(start, end.t, static_cast<double>(step) / count));
            const bool is_last = depth == deepest_split || to.station.distance - from.station.distance <= weld_;
            if (const int parts = is_last ? 1 : parts_needed(from, to); parts > 1) {
                split(from, to, parts, depth + 1);
            } else {
                if (stations_.size() > sampling_.most_stations) refuse_large_sweep();
                stations_.push_back(to.station);
            }
            from = to;
        }
    }

    static double alignment(const Station& a, const Station& b) {
        return std::min(dot(a.tangent, b.tangent), dot(a.left, b.left));
    }

    Vec3 offset(const Station& station, Vec2 point) const {
        return station.left * (point.x * station.width) +
               station.up * (point.y * (sampling_.width_scales_up ? station.width : 1));
    }

    /// How far the diagonal of a twisted quadrilateral lies from its middle.
    double twist_error(const Station& a, const Station& b, Vec2 edge) const {
        const Vec3 before = offset(a, edge);
        const Vec3 after = offset(b, edge);
        return std::abs(dot(after - before, normalized(cross(b.position - a.position, before + after)))) / 4;
    }

    int parts_needed(const Probe& from, const Probe& to) const {
        const Station& a = from.station;
        const Station& b = to.station;
        const double gone = b.distance - a.distance;
        // Whole turns of tilt could pass between the places that are measured.
        const Station middle = probe((from.t + to.t) / 2).station;
        if (std::abs(middle.twist) * gone > 1.5) return 4;
        if (sampling_.resolution > 0)
            return std::min({alignment(a, b), alignment(a, middle), alignment(middle, b)}) < least_coarse_alignment ? 2
                                                                                                                    : 1;
        if (alignment(a, b) < least_step_alignment) return 4;

        const Box& box = sampling_.section;
        double stray = 0;
        for (const Station& inner :
             {probe(lerp(from.t, to.t, 0.25)).station, middle, probe(lerp(from.t, to.t, 0.75)).station}) {
            if (alignment(a, inner) < least_step_alignment) return 4;
            // What lies between two rails must be measured at one share of both.
            const double share = (inner.distance - a.distance) / gone;
            const Vec3 chord = normalized(b.position - a.position);
            for (const Vec2 corner : {box.low, box.high, Vec2{box.low.x, box.high.y}, Vec2{box.high.x, box.low.y}}) {
                const Vec3 start = a.position + offset(a, corner);
                const Vec3 end = b.position + offset(b, corner);
                const Vec3 error = inner.position + offset(inner, corner) - lerp(start, end, share);
                const bool is_centre = box.low == box.high;
                stray = std::max(
                    stray, length(is_centre ? error
                                            : square_to(error, length(end - start) > gone / 4 ? normalized(end - start)
                                                                                              : chord)));
            }
        }
        const double twist = std::max(twist_error(a, b, {sampling_.longest_edge.x, 0}),
                                      twist_error(a, b, {0, sampling_.longest_edge.y}));
        const double allowed = sampling_.tolerance * unmeasured_margin;
        if (stray + twist <= allowed) return 1;
        // In n parts, the stray falls as n squared and the twist as n. A margin spares most parts a further split.
        const double parts = 1.04 * (twist + std::sqrt(twist * twist + 4 * allowed * stray)) / (2 * allowed);
        return static_cast<int>(parts > 24 ? 6 : std::max(2.0, std::ceil(parts)));
    }

    const SpineSampling& sampling_;
    double weld_;
    const Guide& guide_;
    std::size_t first_post_ = 0, last_post_ = 0;  ///< Of the span in hand.
    std::vector<Station> stations_;
};

}  // namespace

Station Spine::at(double distance, bool leaves) const {
    const auto is_before = [&](const Station& station) {
        return leaves ? station.distance <= distance : station.distance < distance;
    };
    const auto after = std::partition_point(stations.begin() + 1, stations.end() - 1, is_before);
    const Station& a = after[-1];
    const Station& b = *after;
    const double share =
        b.distance > a.distance ? std::clamp((distance - a.distance) / (b.distance - a.distance), 0.0, 1.0) : 0;
    if (share == 0 || share == 1) return share == 0 ? a : b;
    Station between = share < 0.5 ? a : b;
    between.position = lerp(a.position, b.position, share);
    between.distance = distance;
    between.width = lerp(a.width, b.width, share);
    if (dot(a.tangent, b.tangent) <= 0 || dot(a.left, b.left) <= 0) return between;
    between.tangent = normalized(lerp(a.tangent, b.tangent, share));
    between.left = normalized(lerp(a.left, b.left, share));
    between.up = normalized(lerp(a.up, b.up, share));
    return between;
}

Spine Spine::between(double from, double to) const {
    Spine part{{at(from)}};
    const auto add_up_to = [&](double start, double end, double lap) {
        auto station = std::partition_point(stations.begin(), stations.end(),
                                            [&](const Station& each) { return each.distance <= start; });
        for (; station != stations.end() && station->distance < end; ++station) {
            part.stations.push_back(*station);
            part.stations.back().distance += lap;
        }
    };
    add_up_to(from, to, 0);
    const double lap = closed && to > length() ? length() : 0;
    if (lap > 0) add_up_to(0, to - lap, lap);
    part.stations.push_back(at(to - lap, false));
    part.stations.back().distance += lap;
    return part;
}

Spine sample_spine(const Subpath& subpath, const SpineSampling& sampling) {
    const Guide guide(subpath, sampling.stance, SpineSampler::weld_for(sampling), sampling.most_stations);
    Spine spine{SpineSampler(guide, sampling).run(0, HUGE_VAL), subpath.closed};
    if (spine.closed && !spine.stations.empty()) {
        Station start = spine.stations.front();
        start.distance = spine.length();
        spine.stations.push_back(start);
    }
    return spine;
}

Spine sample_spine(const Guide& guide, double from, double to, const SpineSampling& sampling) {
    Spine spine{SpineSampler(guide, sampling).run(from, to)};
    const double lap = guide.posts().back().distance;
    for (Station station : to > lap ? SpineSampler(guide, sampling).run(0, to - lap) : std::vector<Station>{}) {
        station.distance += lap;
        spine.stations.push_back(station);
    }
    return spine;
}

}  // namespace splinebake
