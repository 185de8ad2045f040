#include "sweep/offset.hpp"

#include "geometry/trig.hpp"
#include "ribbon/sampling.hpp"
#include "sweep/guide.hpp"
#include "sweep/tubes.hpp"

namespace splinebake {
namespace {

struct RiderKnot {
    Vec3 position;
    Vec3 arriving, leaving;  ///< Unit directions, or zero where they are not known.
    Vec3 left;               ///< As it leaves.
};

/// The direction in which a point at some offset moves with a station.
Vec3 heading_at(const Station& station, double offset) {
    const double widened = offset * station.width;
    return normalized(station.tangent * std::max(0.05, 1 - station.bend * widened) +
                      station.up * (station.twist * widened) + station.left * (station.flare * offset));
}

std::vector<RiderKnot> knots_along(const Spine& spine, const Ride& ride, HostTrack& track) {
    const std::array section{Vec2{ride.side_offset, 0}};
    const double reach = std::max(std::abs(ride.side_offset), ride.tolerance);
    const RibStyle style{.join = ride.join,
                         .miter_limit = ride.miter_limit,
                         .reach = reach,
                         .tolerance = ride.tolerance,
                         .corner_reach = track.corner_reach};
    const Tubes tubes = tubes_of(ribs_of(spine, style), spine.closed, {section, ride.tolerance * weld_share});
    track.is_needed = track.is_needed || std::ranges::any_of(tubes.ribs, &SweepRib::is_kinked);
    std::vector<RiderKnot> knots;
    for (const Tube& tube : tubes.tubes) {
        TubeWalker walker(tubes, tube, section);
        for (std::size_t index = tube.first; index <= tube.last; ++index) {
            const SweepRib& rib = tubes.ribs[index];
            const TubeWalker::Point point = walker.at(index, 0);
            const double distance =
                rib.distance > spine.length() && spine.closed ? rib.distance - spine.length() : rib.distance;
            // A rib that is fanned round a corner has no station, and the rider runs square to it.
            const auto heading = [&](Vec3 tangent, bool leaves) {
                const Station station =
                    spine.at(spine.closed && !leaves && distance == 0 ? spine.length() : distance, leaves);
                return dot(station.tangent, tangent) > 0.9999 ? heading_at(station, ride.side_offset) : tangent;
            };
            if (!point.is_repeated) knots.push_back({point.place, heading(rib.arriving, false)});
            knots.back().left = normalized(rib.left);
            knots.back().leaving = heading(rib.leaving, true);
        }
    }
    if (spine.closed && knots.size() > 1 && length(knots.front().position - knots.back().position) <= ride.tolerance) {
        knots.front().arriving = knots.back().arriving;
        knots.pop_back();
    }
    return knots;
}

/// Tilts each knot so that the rider's own left is the host's.
void match_tilts(Subpath& rider, const std::vector<RiderKnot>& knots) {
    const Guide guide(rider, Stance::square, 0, max_stations);
    const std::vector<Guide::Post>& posts = guide.posts();
    double tilt = 0;
    for (std::size_t index = 0; index < posts.size(); ++index) {
        const Guide::Post& post = posts[index];
        const std::size_t knot = post.t == 0 ? post.span : post.span + std::size_t{1};
        if ((post.t != 0 && index + 1 < posts.size()) || knot >= knots.size()) continue;
        const double angle = roll_between(post.left, knots[knot].left, post.tangent) * 180 / pi;
        tilt = angle + 360 * std::round((tilt - angle) / 360);
        rider.profile[knot].tilt = std::abs(tilt) < 1e-6 ? 0 : tilt;
    }
}

}  // namespace

Host::Host(Subpath subpath)
    : subpath_(std::move(subpath)), guide_(subpath_, Stance::square, 0.001 * weld_share, max_stations) {}

Subpath Host::rider(const Ride& ride, HostTrack& track) const {
    if (ride.from >= length()) return {};
    const Box section{{ride.side_offset - ride.reach, 0}, {ride.side_offset + ride.reach, 0}};
    const SpineSampling sampling{.tolerance = ride.tolerance, .section = section};
    const Spine& spine = track.spines.emplace_back(
        ride.to ? sample_spine(guide_, ride.from, std::min(*ride.to, length()) + (*ride.to < ride.from ? length() : 0),
                               sampling)
                : sample_spine(subpath_, sampling));
    track.side_offset = ride.side_offset;
    track.corner_reach = ride.host_reach > 0 ? ride.host_reach : std::abs(ride.side_offset) + ride.reach;
    std::vector<RiderKnot> knots = knots_along(spine, ride, track);
    const auto is_same = [&](const RiderKnot& a, const RiderKnot& b) {
        return splinebake::length(a.position - b.position) < ride.tolerance * weld_share;
    };
    knots.erase(std::unique(knots.begin(), knots.end(), is_same), knots.end());
    if (knots.size() < 2) return {};

    Subpath rider{.closed = spine.closed};
    for (const RiderKnot& knot : knots) {
        rider.knots.push_back({knot.position.xy()});
        rider.profile.push_back({.z = knot.position.z});
    }
    for (std::size_t span = 0; span < rider.span_count(); ++span) {
        const std::size_t next = rider.knot_after(span);
        const Vec3 chord = knots[next].position - knots[span].position;
        const Vec3 along = normalized(chord);
        const Vec3 leaving = knots[span].leaving;
        const Vec3 arriving = knots[next].arriving;
        const double alignment = std::min(dot(leaving, along), dot(arriving, along));
        // A step of the spine strays no further than the tolerance. One that would, runs into a trim or a bevel.
        const double bulge = splinebake::length(chord) * std::sqrt(std::max(0.0, 1 - alignment * alignment)) / 4;
        if (alignment > 1 - 1e-14 || alignment < 0.5 || bulge > 8 * ride.tolerance) continue;
        const Vec3 first = leaving * (splinebake::length(chord) / 3);
        const Vec3 second = arriving * (-splinebake::length(chord) / 3);
        rider.knots[span].leaving = first.xy();
        rider.knots[next].arriving = second.xy();
        rider.profile[span].leaving_z = first.z;
        rider.profile[next].arriving_z = second.z;
    }
    match_tilts(rider, knots);
    return rider;
}

}  // namespace splinebake
