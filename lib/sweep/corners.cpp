#include "sweep/corners.hpp"

#include <algorithm>
#include <tuple>

#include "geometry/trig.hpp"
#include "sweep/curve.hpp"

namespace splinebake {
namespace {

/// How many times further from the corner than the mitre a crease meets the edge, if the leg is long enough.
constexpr double usual_crease = 2;
constexpr double least_crease = 1.05;
/// A road that is banked or steep beyond this is more of a wall, and has no mitre in plan.
constexpr double least_upright = 0.2;

Vec2 heading_of(const SweepRib& rib, bool leaves) { return normalized((leaves ? rib.leaving : rib.arriving).xy()); }

double turn_between(const SweepRib& from, const SweepRib& to) {
    return angle_of(
        {dot(heading_of(from, false), heading_of(to, true)), cross(heading_of(from, false), heading_of(to, true))});
}

Vec3 turned_in_plan(Vec3 vector, double angle) {
    return with_z(vector.xy() * unit_at_radians(angle).x + turned_left(vector.xy()) * unit_at_radians(angle).y,
                  vector.z);
}

/// One side of a leg, before any rib is kinked.
struct LegEdge {
    LegEdge(const std::vector<SweepRib>& ribs, double side) {
        for (const SweepRib& rib : ribs) {
            const Vec3 point = rib.origin + rib.left * side;
            // An edge that runs backwards, inside a tight bend, is trimmed later.
            const bool advances = !points.empty() && dot(point.xy() - points.back().xy(), rib.arriving.xy()) > 0;
            distances.push_back(
                points.empty() ? 0 : distances.back() + (advances ? length(point.xy() - points.back().xy()) : 0));
            points.push_back(point);
        }
    }

    double size() const { return distances.back(); }

    Vec3 at(double distance) const {
        const auto after = static_cast<std::size_t>(
            std::upper_bound(distances.begin() + 1, distances.end() - 1, distance) - distances.begin());
        const double span = distances[after] - distances[after - 1];
        return lerp(points[after - 1], points[after], span > 0 ? (distance - distances[after - 1]) / span : 0);
    }

    std::vector<Vec3> points;
    std::vector<double> distances;  ///< In plan.
};

struct Mitre {
    std::size_t side = 0;          ///< The inner one: 0 is left.
    Vec3 point;                    ///< Where the inner edges meet.
    double before = 0, after = 0;  ///< What it takes from each of them.
};

std::optional<Mitre> crossing_of(const LegEdge& in, const LegEdge& out) {
    for (std::size_t a = in.points.size() - 1, b = 0; a > 0 && b + 1 < out.points.size();) {
        const Vec2 back = (in.points[a - 1] - in.points[a]).xy(), on = (out.points[b + 1] - out.points[b]).xy();
        const Vec2 apart = (out.points[b] - in.points[a]).xy();
        if (std::abs(cross(back, on)) <= 1e-9 * length(back) * length(on)) return std::nullopt;
        const Vec2 shares = Vec2{cross(apart, on), cross(apart, back)} / cross(back, on);
        const double before = in.size() - lerp(in.distances[a], in.distances[a - 1], shares.x);
        const double after = lerp(out.distances[b], out.distances[b + 1], shares.y);
        if (shares.x <= 1 && shares.y <= 1) {
            if (!(before > 1e-9 && after > 1e-9)) return std::nullopt;
            return Mitre{0, lerp(in.at(in.size() - before), out.at(after), 0.5), before, after};
        }
        // Whichever has come less far steps on, so that neither passes the crossing.
        if (shares.x > 1 && (shares.y <= 1 || in.size() - in.distances[a] <= out.distances[b])) {
            --a;
        } else {
            ++b;
        }
    }
    return std::nullopt;
}

class CornerMitrer {
public:
    CornerMitrer(std::vector<Leg>& legs, bool closed, const RibStyle& style)
        : legs_(legs), closed_(closed), style_(style), mitres_(legs.size()) {}

    void run() {
        for (std::size_t leg = 0; leg + (closed_ ? 0 : 1) < legs_.size(); ++leg) mitres_[leg] = mitre_after(leg);
        for (std::size_t leg = 0; leg < legs_.size(); ++leg) {
            for (const std::size_t side : {0, 1}) {
                if (crease_of(leg, side, edge_of(leg, side)) >= least_crease) continue;
                if (needs(leg, side).x > 0) mitres_[before(leg)].reset();
                if (needs(leg, side).y > 0) mitres_[leg].reset();
            }
        }
        for (std::size_t leg = 0; leg < legs_.size(); ++leg) add_guards(leg);
        std::vector<std::vector<SweepRib>> eased;
        for (std::size_t leg = 0; leg < legs_.size(); ++leg) eased.push_back(eased_ribs(leg));
        for (std::size_t leg = 0; leg < legs_.size(); ++leg) {
            if (const std::optional<Mitre>& mitre = mitres_[leg])
                legs_[leg].join = join(eased[leg].back(), eased[after(leg)].front(), *mitre);
        }
        for (std::size_t leg = 0; leg < legs_.size(); ++leg) legs_[leg].ribs = std::move(eased[leg]);
    }

private:
    std::size_t before(std::size_t leg) const { return (leg + legs_.size() - 1) % legs_.size(); }
    std::size_t after(std::size_t leg) const { return (leg + 1) % legs_.size(); }
    double reach_of(std::size_t side) const { return side == 0 ? style_.corner_reach : -style_.corner_reach; }
    LegEdge edge_of(std::size_t leg, std::size_t side) const { return {legs_[leg].ribs, reach_of(side)}; }

    std::optional<Mitre> mitre_after(std::size_t leg) const {
        const std::vector<SweepRib>&in = legs_[leg].ribs, &out = legs_[after(leg)].ribs;
        if (in.size() < 2 || out.size() < 2 || !climbs_round_corner(in.back(), out.front(), style_))
            return std::nullopt;
        const std::size_t side = turn_between(in.back(), out.front()) > 0 ? 0 : 1;
        std::optional<Mitre> mitre = crossing_of(edge_of(leg, side), edge_of(after(leg), side));
        if (mitre) mitre->side = side;
        return mitre;
    }

    /// What the mitres at a leg's start and end take from one of its edges.
    Vec2 needs(std::size_t leg, std::size_t side) const {
        const std::optional<Mitre>&start = mitres_[before(leg)], &end = mitres_[leg];
        return {start && start->side == side ? start->after : 0, end && end->side == side ? end->before : 0};
    }

    double crease_of(std::size_t leg, std::size_t side, const LegEdge& edge) const {
        const double taken = needs(leg, side).x + needs(leg, side).y;
        return taken > 0 ? std::min(usual_crease, (1 + edge.size() / taken) / 2) : usual_crease;
    }

    /// A section stands upright in the corner, and a further rib keeps that from shearing all of a long cell.
    void add_guards(std::size_t leg) {
        std::vector<SweepRib>& ribs = legs_[leg].ribs;
        const double room = 2 * style_.reach;
        for (const bool is_end : {true, false}) {
            if (!mitres_[is_end ? leg : before(leg)]) continue;
            const auto second = is_end ? ribs.end() - 1 : ribs.begin() + 1;
            const double share = room / length(second->origin - second[-1].origin);
            if (share < 0.4 && second->up.z < 1)
                ribs.insert(second, rib_between(second[-1], *second, is_end ? 1 - share : share));
        }
    }

    void aim(SweepRib& rib, std::size_t side, Vec3 point) const {
        rib.kinks[side] = (point - rib.origin) * (1 / reach_of(side)) - rib.left;
        const double across = cross(rib.arriving.xy(), rib.left.xy());
        rib.lean = across > least_upright * length(rib.left) ? cross(rib.arriving.xy(), rib.up.xy()) / across : 0;
    }

    /// With no pitch, and as thick from top to bottom as the two legs are on average.
    static SweepRib stood_up(SweepRib rib, const SweepRib& other) {
        const auto stretch = [](const SweepRib& each) { return 1 / length(each.normal().xy()); };
        const Vec3 way = with_z(normalized(rib.arriving.xy()), 0);
        const Vec3 up = square_to(rib.up, way);
        rib.up = with_z(up.xy(), up.z * stretch(rib) * (stretch(rib) + stretch(other)) / 2);
        rib.left = rib.left - rib.arriving * (dot(rib.left, way) / dot(rib.arriving, way));
        return rib;
    }

    /// Ribs that fan out from a corner, and take the inner edge from the mitre to the crease.
    std::vector<SweepRib> fan_to_crease(std::size_t leg, const Mitre& mitre, bool is_end) const {
        const LegEdge edge = edge_of(leg, mitre.side);
        const double start = is_end ? mitre.before : mitre.after;
        const double stop = start * crease_of(leg, mitre.side, edge);
        const auto point_at = [&](double distance) { return edge.at(is_end ? edge.size() - distance : distance); };
        std::vector<double> distances{start, stop};
        for (const double each : edge.distances) {
            if (const double own = is_end ? edge.size() - each : each;
                own > start && own < stop && edge.points.size() > 4)
                distances.push_back(own);
        }
        std::ranges::sort(distances);
        const SweepRib corner = is_end ? stood_up(legs_[leg].ribs.back(), legs_[after(leg)].ribs.front())
                                       : stood_up(legs_[leg].ribs.front(), legs_[before(leg)].ribs.back());
        std::vector<SweepRib> fan(distances.size(), corner);
        for (std::size_t index = 0; index < fan.size(); ++index)
            aim(fan[index], mitre.side,
                point_at(distances[index]) +
                    (mitre.point - point_at(start)) * ((stop - distances[index]) / (stop - start)));
        return fan;
    }

    std::vector<SweepRib> eased_ribs(std::size_t leg) const {
        std::vector<SweepRib> ribs = legs_[leg].ribs;
        for (const std::size_t side : {0, 1}) {
            const LegEdge edge = edge_of(leg, side);
            const Vec2 taken = needs(leg, side) * crease_of(leg, side, edge);
            if (taken == Vec2{}) continue;
            // The ribs near a crease make way for it.
            const double spread = std::min(3.0, edge.size() / (taken.x + taken.y));
            for (std::size_t rib = 1; rib + 1 < ribs.size(); ++rib) {
                const double distance = edge.distances[rib];
                const double shift = std::max(0.0, taken.x - distance / spread) -
                                     std::max(0.0, taken.y - (edge.size() - distance) / spread);
                if (shift != 0) aim(ribs[rib], side, edge.at(distance + shift));
            }
        }
        if (const std::optional<Mitre>& mitre = mitres_[leg]) {
            const std::vector<SweepRib> fan = fan_to_crease(leg, *mitre, true);
            ribs.pop_back();
            ribs.insert(ribs.end(), fan.rbegin(), fan.rend());
        }
        if (const std::optional<Mitre>& mitre = mitres_[before(leg)]) {
            const std::vector<SweepRib> fan = fan_to_crease(leg, *mitre, false);
            ribs.insert(ribs.erase(ribs.begin()), fan.begin(), fan.end());
        }
        return ribs;
    }

    /// The outer side goes round the corner on the level, and the inner side stays on the mitre.
    std::vector<SweepRib> join(const SweepRib& from, const SweepRib& to, const Mitre& mitre) const {
        const double turn = turn_between(from, to);
        const double half_cosine = unit_at_radians(turn / 2).x;
        const bool is_pointed = style_.join == Join::miter && half_cosine * style_.miter_limit >= 1;
        const int steps =
            is_pointed ? 2
            : style_.join == Join::round
                ? steps_round(std::abs(turn), std::max(style_.reach, style_.corner_reach) * length(from.left),
                              style_.tolerance)
                : 1;
        std::vector<SweepRib> fan;
        for (int step = 1; step < steps; ++step) {
            const double share = static_cast<double>(step) / steps;
            const Vec3 way = with_z(turned_in_plan(with_z(heading_of(from, false), 0), turn * share).xy(), 0);
            const auto placed = [&](Vec3 SweepRib::*axis) {
                const Vec3 vector =
                    lerp(turned_in_plan(from.*axis, turn * share), turned_in_plan(to.*axis, turn * (share - 1)), share);
                return is_pointed ? vector + with_z(square_to(vector, way).xy(), 0) * (1 / half_cosine - 1) : vector;
            };
            aim(fan.emplace_back(
                    SweepRib{from.origin, placed(&SweepRib::left), placed(&SweepRib::up), way, way, from.distance}),
                mitre.side, mitre.point);
            if (is_pointed)
                std::tie(fan.back().arriving, fan.back().leaving) =
                    std::pair(with_z(heading_of(from, false), 0), with_z(heading_of(to, true), 0));
        }
        return fan;
    }

    std::vector<Leg>& legs_;
    bool closed_;
    const RibStyle& style_;
    std::vector<std::optional<Mitre>> mitres_;  ///< At the end of each leg.
};

}  // namespace

bool climbs_round_corner(const SweepRib& from, const SweepRib& to, const RibStyle& style) {
    const double rise = std::max(std::abs(from.arriving.z), std::abs(to.leaving.z));
    if (style.is_round || rise > steep_rise || std::min(normalized(from.up).z, normalized(to.up).z) <= least_upright ||
        length(from.origin - to.origin) > style.tolerance)
        return false;
    return 2 * rise * std::abs(turn_between(from, to)) * style.corner_reach * length(from.left) > style.tolerance;
}

void divide_twisted_cells(std::vector<SweepRib>& ribs, std::span<const Vec2> section, bool is_ribbon,
                          double tolerance) {
    constexpr double most_parts = 24;
    std::vector<SweepRib> divided{ribs[0]};
    for (std::size_t rib = 1; rib < ribs.size(); ++rib) {
        const SweepRib &from = ribs[rib - 1], &to = ribs[rib];
        double twist = 0;
        for (std::size_t rail = 0; rail < section.size() && (from.is_kinked() || to.is_kinked()); ++rail) {
            const Vec2 one = section[rail], other = section[(rail + 1) % section.size()];
            // A ribbon's last rail is joined to nothing.
            if (rail + 1 == section.size() && is_ribbon) continue;
            const Vec3 normal = normalized(cross(to.at(other) - from.at(one), to.at(one) - from.at(other)));
            twist = std::max(twist, std::abs(dot(from.at(other) - from.at(one), normal)));
        }
        const int parts = static_cast<int>(std::min(std::ceil(twist / tolerance), most_parts));
        for (int part = 1; part < parts; ++part)
            divided.push_back(rib_between(from, to, static_cast<double>(part) / parts));
        divided.push_back(to);
    }
    ribs = std::move(divided);
}

void mitre_climbing_corners(std::vector<Leg>& legs, bool closed, const RibStyle& style) {
    CornerMitrer(legs, closed, style).run();
}

}  // namespace splinebake
