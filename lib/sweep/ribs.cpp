#include "sweep/ribs.hpp"

#include "geometry/trig.hpp"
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
        const std::vector<Station>& stations = spine.stations;
        ribs_.reserve(stations.size());
        if (!spine.closed) add_cap(stations.front(), -1);
        ribs_.push_back(rib_of(stations.front()));
        const std::size_t first = ribs_.size() - 1;
        for (std::size_t index = 1; index < stations.size(); ++index) {
            const Station& before = stations[index - 1];
            const Station& station = stations[index];
            // At a cusp, the line turns right round between two stations that are all but in one place.
            const bool is_knot = station.distance == before.distance || dot(before.tangent, station.tangent) < 0;
            is_knot ? add_knot(before, station) : ribs_.push_back(rib_of(station));
        }
        if (!spine.closed) add_cap(stations.back(), 1);
        if (spine.closed) {
            const double start = ribs_[first].distance;
            ribs_[first] = ribs_.back();
            ribs_[first].distance = start;
        }
        return std::move(ribs_);
    }

private:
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

    /// How many steps keep an arc within the tolerance.
    int steps_round(double angle, double radius) const {
        const double widest = std::min(pi / 4, std::sqrt(8 * style_.tolerance / radius));
        return static_cast<int>(std::clamp(std::ceil(angle / widest), 1.0, 4096.0));
    }

    void add_knot(const Station& arriving, const Station& leaving) {
        const SweepRib from = ribs_.back();
        const SweepRib to = rib_of(leaving);
        const bool is_in_place = length(arriving.position - leaving.position) <= style_.tolerance / 8;
        if (is_in_place && is_smooth(arriving, leaving)) {
            ribs_.back() = rib_between(from, to, 0.5);
            if (dot(from.arriving, to.leaving) >= smooth_knot_alignment) return;
            ribs_.back().arriving = from.arriving;
            ribs_.back().leaving = to.leaving;
            return;
        }
        if (is_in_place) add_join(from, to);
        ribs_.push_back(to);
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
        const int steps = style_.join == Join::round ? steps_round(angle, style_.reach * length(from.left)) : 1;
        for (int step = 1; step < steps; ++step) ribs_.push_back(fanned(static_cast<double>(step) / steps));
    }

    /// `way` is -1 at the start and 1 at the end.
    void add_cap(const Station& station, double way) {
        const SweepRib end = rib_of(station);
        const double radius = style_.half_width * length(end.left);
        if (style_.cap == Cap::butt || radius == 0) return;
        const int steps = style_.cap == Cap::round ? steps_round(pi / 2, radius) : 1;
        for (int count = 1; count <= steps; ++count) {
            const int step = way > 0 ? count : steps + 1 - count;
            // The last rib stops half a step short of the tip, and leaves a small flat there.
            const Vec2 place = style_.cap == Cap::round ? unit_at_radians(pi / 2 * step / (steps + 0.5)) : Vec2{1, 1};
            const double scale = std::max(place.x, std::min(1.0, style_.least_width / length(end.left)));
            const auto flare =
                static_cast<float>(style_.cap == Cap::round ? -way * place.y / (radius * place.x * place.x) : 0);
            const Vec3 normal = end.normal();
            ribs_.push_back({end.origin + normal * (way * radius * place.y), end.left * scale,
                             end.up * (style_.width_scales_up ? scale : 1), normal, normal,
                             end.distance + way * radius * place.y, 0, 0, flare, style_.width_scales_up ? flare : 0});
        }
    }

    const RibStyle& style_;
    std::vector<SweepRib> ribs_;
};

}  // namespace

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
            mixed(&SweepRib::flare_up)};
}

std::vector<SweepRib> ribs_of(const Spine& spine, const RibStyle& style) {
    return spine.stations.empty() ? std::vector<SweepRib>{} : RibMaker(style).run(spine);
}

}  // namespace splinebake
