#include "sweep/ribs.hpp"

#include <utility>

#include "geometry/trig.hpp"
#include "sweep/corners.hpp"
#include "sweep/curve.hpp"

namespace splinebake {
namespace {

/// cos(1.1 degrees), as for flat lines.
constexpr double smooth_knot_alignment = 0.9998;

Vec3 turned_about(Vec3 vector, Vec3 axis, Vec2 turn) {
    return axis * dot(vector, axis) + rolled(square_to(vector, axis), axis, turn);
}

class RibMaker {
public:
    explicit RibMaker(const RibStyle& style) : style_(style) {}

    std::vector<SweepRib> run(const Spine& spine) {
        std::vector<Leg> legs = legs_of(spine);
        if (style_.is_round) unroll(legs, spine);
        bool is_cycle = false;
        const auto climbs = [&](const Leg& one, const Leg& next) {
            return climbs_round_corner(one.ribs.back(), next.ribs.front(), style_);
        };
        if (std::ranges::adjacent_find(legs, climbs) != legs.end()) {
            is_cycle = spine.closed;
            if (is_cycle) start_at_corner(legs, spine.length());
            mitre_climbing_corners(legs, is_cycle, style_);
        }
        if (is_cycle) legs.push_back({{legs[0].ribs[0]}});
        if (is_cycle) legs.back().ribs[0].distance += spine.length();

        ribs_ = std::move(legs[0].ribs);
        for (std::size_t leg = 1; leg < legs.size(); ++leg) {
            const SweepRib& to = legs[leg].ribs[0];
            if (const std::optional<std::vector<SweepRib>>& join = legs[leg - 1].join) {
                ribs_.insert(ribs_.end(), join->begin(), join->end());
            } else if (length(ribs_.back().origin - to.origin) <= style_.tolerance / 8) {
                add_join(SweepRib(ribs_.back()), to);
            }
            ribs_.insert(ribs_.end(), legs[leg].ribs.begin(), legs[leg].ribs.end());
        }
        if (spine.closed) {
            const double start = ribs_[0].distance;
            ribs_[0] = ribs_.back();
            ribs_[0].distance = start;
        }
        for (SweepRib& rib : style_.side_offset != 0 ? std::span(ribs_) : std::span<SweepRib>{}) {
            rib.origin = rib.origin + rib.left * style_.side_offset;
            rib.kink_at = -style_.side_offset;
        }
        if (spine.closed) return std::move(ribs_);
        const std::vector<SweepRib> first = cap_of(ribs_.front(), -1), last = cap_of(ribs_.back(), 1);
        ribs_.insert(ribs_.begin(), first.begin(), first.end());
        ribs_.insert(ribs_.end(), last.begin(), last.end());
        return std::move(ribs_);
    }

private:
    std::vector<Leg> legs_of(const Spine& spine) const {
        const std::vector<Station>& stations = spine.stations;
        std::vector<Leg> legs{{{rib_of(stations.front())}}};
        legs[0].ribs.reserve(stations.size() + 2);
        for (std::size_t index = 1; index < stations.size(); ++index) {
            const Station& before = stations[index - 1];
            const Station& station = stations[index];
            // At a cusp, the line turns right round between two stations that are all but in one place.
            if (station.distance != before.distance && dot(before.tangent, station.tangent) >= 0) {
                legs.back().ribs.push_back(rib_of(station));
            } else if (length(before.position - station.position) <= style_.tolerance / 8 &&
                       is_smooth(before, station)) {
                merge(rib_of(station), legs.back().ribs.back());
            } else {
                legs.push_back({{rib_of(station)}});
            }
        }
        return legs;
    }

    static void merge(const SweepRib& to, SweepRib& rib) {
        const SweepRib from = std::exchange(rib, rib_between(rib, to, 0.5));
        if (dot(from.arriving, to.leaving) >= smooth_knot_alignment) return;
        rib.arriving = from.arriving;
        rib.leaving = to.leaving;
    }

    /// A closed line's last leg goes on into its first.
    static void start_at_corner(std::vector<Leg>& legs, double lap) {
        std::vector<SweepRib> last = std::move(legs.back().ribs);
        legs.pop_back();
        for (SweepRib& rib : last) rib.distance -= lap;
        legs[0].ribs.insert(legs[0].ribs.erase(legs[0].ribs.begin()), last.begin(), last.end());
    }

    /// Rolls each leg of a tube to go on from the one before, so that a corner has no twist in it.
    static void unroll(std::vector<Leg>& legs, const Spine& spine) {
        const auto roll = [](SweepRib& rib, double angle) {
            if (std::abs(angle) < 1e-9) return;
            const Vec3 normal = rib.normal();
            for (Vec3* axis : {&rib.left, &rib.up}) *axis = rolled(*axis, normal, unit_at_radians(angle));
        };
        double angle = 0;
        for (std::size_t leg = 1; leg < legs.size(); ++leg) {
            const SweepRib &from = legs[leg - 1].ribs.back(), &to = legs[leg].ribs.front();
            angle = roll_between(to.left, carried(normalized(from.left), from.normal(), to.normal()), to.normal());
            for (SweepRib& rib : legs[leg].ribs) roll(rib, angle);
        }
        if (!spine.closed || std::abs(angle) < 1e-9) return;
        // What is left after a lap is spread over it, in steps too small to pinch the tube.
        for (Leg& leg : legs) {
            std::vector<SweepRib> twisted;
            for (std::size_t index = 0; index < leg.ribs.size(); ++index) {
                const SweepRib& from = leg.ribs[index];
                const SweepRib& to = leg.ribs[std::min(index + 1, leg.ribs.size() - 1)];
                const int steps =
                    1 + static_cast<int>(std::abs(angle) * (to.distance - from.distance) / spine.length() / 0.02);
                for (int step = 0; step < steps; ++step) {
                    twisted.push_back(step == 0 ? from : rib_between(from, to, static_cast<double>(step) / steps));
                    roll(twisted.back(), -angle * twisted.back().distance / spine.length());
                }
            }
            leg.ribs = std::move(twisted);
        }
    }

    SweepRib rib_of(const Station& station) const {
        const double width = std::max(station.width, style_.least_width);
        const auto flare = static_cast<float>(station.width > style_.least_width ? station.flare / width : 0);
        return {station.position,
                station.left * width,
                station.up * (style_.width_scales_up ? width : 1),
                station.tangent,
                station.tangent,
                station.distance,
                station.bend,
                station.twist,
                flare,
                style_.width_scales_up ? flare : 0};
    }

    /// Fans ribs round a corner. Those on its inner side cross, and are trimmed later.
    void add_join(const SweepRib& from, const SweepRib& to) {
        const Vec3 before = from.normal();
        const Vec3 after = to.normal();
        const Vec3 sideways = cross(before, after);
        const double angle = angle_of({dot(before, after), length(sideways)});
        if (angle < 1e-3) return;
        const Vec3 axis = normalized(length(sideways) > 1e-6 ? sideways : from.up);
        const double roll = roll_between(turned_about(from.left, axis, unit_at_radians(angle)), to.left, after);
        const auto fanned = [&](double share) {
            const Vec2 turn = unit_at_radians(angle * share);
            const Vec3 normal = turned_about(before, axis, turn);
            const auto placed = [&](Vec3 vector) {
                return rolled(turned_about(vector, axis, turn), normal, unit_at_radians(roll * share));
            };
            return SweepRib{from.origin, placed(from.left), placed(from.up), normal, normal, from.distance};
        };
        const double half_cosine = unit_at_radians(angle / 2).x;
        if (style_.join == Join::miter && half_cosine * style_.miter_limit >= 1) {
            SweepRib mitre = fanned(0.5);
            const Vec3 outwards = cross(axis, mitre.arriving);
            for (Vec3* side : {&mitre.left, &mitre.up})
                *side = *side + outwards * (dot(*side, outwards) * (1 / half_cosine - 1));
            mitre.arriving = from.leaving;
            mitre.leaving = to.arriving;
            return ribs_.push_back(mitre);
        }
        const int steps =
            style_.join == Join::round ? steps_round(angle, style_.reach * length(from.left), style_.tolerance) : 1;
        for (int step = 1; step < steps; ++step) ribs_.push_back(fanned(static_cast<double>(step) / steps));
    }

    /// `way` is -1 at the start and 1 at the end.
    std::vector<SweepRib> cap_of(const SweepRib& end, double way) const {
        std::vector<SweepRib> cap;
        const double radius = style_.half_width * length(end.left);
        if (style_.cap == Cap::butt || radius == 0) return cap;
        const int steps = style_.cap == Cap::round ? steps_round(pi / 2, radius, style_.tolerance) : 1;
        for (int count = 1; count <= steps; ++count) {
            const int step = way > 0 ? count : steps + 1 - count;
            // The last rib stops half a step short of the tip, and leaves a small flat there.
            const Vec2 place = style_.cap == Cap::round ? unit_at_radians(pi / 2 * step / (steps + 0.5)) : Vec2{1, 1};
            const double scale = std::max(place.x, std::min(1.0, style_.least_width / length(end.left)));
            const auto flare =
                static_cast<float>(style_.cap == Cap::round ? -way * place.y / (radius * place.x * place.x) : 0);
            const Vec3 normal = end.normal();
            cap.push_back({end.origin + normal * (way * radius * place.y), end.left * scale,
                           end.up * (style_.width_scales_up ? scale : 1), normal, normal,
                           end.distance + way * radius * place.y, 0, 0, flare, style_.width_scales_up ? flare : 0});
        }
        return cap;
    }

    const RibStyle& style_;
    std::vector<SweepRib> ribs_;
};

}  // namespace

int steps_round(double angle, double radius, double tolerance) {
    const double widest = std::min(pi / 4, std::sqrt(8 * tolerance / radius));
    return static_cast<int>(std::clamp(std::ceil(angle / widest), 1.0, 4096.0));
}

bool is_smooth(const Station& arriving, const Station& leaving) {
    return dot(arriving.left, leaving.left) >= smooth_knot_alignment &&
           dot(arriving.up, leaving.up) >= smooth_knot_alignment && arriving.width == leaving.width;
}

SweepRib rib_between(const SweepRib& from, const SweepRib& to, double share) {
    const Vec3 tangent = normalized(lerp(from.leaving, to.arriving, share));
    const auto mixed = [&](float SweepRib::*rate) { return static_cast<float>(lerp(from.*rate, to.*rate, share)); };
    return {lerp(from.origin, to.origin, share),
            lerp(from.left, to.left, share),
            lerp(from.up, to.up, share),
            tangent,
            tangent,
            lerp(from.distance, to.distance, share),
            mixed(&SweepRib::bend),
            mixed(&SweepRib::twist),
            mixed(&SweepRib::flare_left),
            mixed(&SweepRib::flare_up),
            {lerp(from.kinks[0], to.kinks[0], share), lerp(from.kinks[1], to.kinks[1], share)},
            from.kink_at,
            !to.is_kinked()     ? from.lean
            : !from.is_kinked() ? to.lean
                                : lerp(from.lean, to.lean, share)};
}

std::vector<SweepRib> ribs_of(const Spine& spine, const RibStyle& style) {
    return spine.stations.empty() ? std::vector<SweepRib>{} : RibMaker(style).run(spine);
}

}  // namespace splinebake
