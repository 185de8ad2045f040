#include "road/roadside.hpp"

namespace splinebake::road {
namespace {

/// Metres. What reaches no further into a road stands beside it.
constexpr double least_intrusion = 0.01;
/// Metres. What is further above or below a road is on another deck.
constexpr double highest_intrusion = 1;
/// Metres between the ribs of a rider, or the points of a route, where the road is eased.
constexpr double eased_spacing = 0.5;

double furthest_overrun(const Track& track) { return std::max(track.overruns[0], track.overruns[1]); }

std::vector<Box> boxes_of_tracks(std::span<const Track* const> tracks) {
    std::vector<Box> boxes(tracks.size());
    for (std::size_t index = 0; index < tracks.size(); ++index) {
        for (std::size_t segment = 0; segment + 1 < tracks[index]->cuts.size(); ++segment)
            boxes[index].add(tracks[index]->box_of(segment));
        boxes[index] = boxes[index].grown(furthest_overrun(*tracks[index]));
    }
    return boxes;
}

/// Calls visit(state, span) for each stretch of a track along which state_at(along) is the same.
template <class State, class Visit>
void for_each_stretch(const Track& track, double step, State state_at, Visit visit) {
    double start = 0;
    double before = 0;
    auto state = state_at(0.0);
    for (const double along : track.places_in({}, step)) {
        while (state_at(along) != state) {
            double after = along;
            while (after - before > default_snap) {
                const double middle = (before + after) / 2;
                (state_at(middle) == state ? before : after) = middle;
            }
            visit(std::exchange(state, state_at(after)),
                  Span{track.subpath, start / track.length, after / track.length});
            start = before = after;
        }
        before = along;
    }
    visit(state, Span{track.subpath, start / track.length, 1});
}

/// A closed rider has no ends at its start.
void join_through_start(const Track& track, std::vector<Span>& spans) {
    const auto first = std::ranges::find(spans, track.subpath, &Span::subpath);
    if (!track.closed || first == spans.end() || &*first == &spans.back() || first->from > 0 || spans.back().to < 1)
        return;
    spans.back().to += first->to;
    spans.erase(first);
}

}  // namespace

Roadside::Roadside(const Road& road) : road_(road), partners_(boxes_of_tracks(road.partners)) {
    for (const Track* partner : road.partners) step_ = std::clamp(partner->half_width / 2, 0.02, step_);
}

std::pair<const Track*, double> Roadside::ridden_at(Vec3 place, Vec2 heading) const {
    for (double reach = 1; reach < 4 * max_coordinate; reach *= 8) {
        std::pair<const Track*, double> best{nullptr, 0};
        double least = HUGE_VAL;
        for (const Track* track : road_.tracks) {
            const double along = track->ridden_at(place, heading, reach);
            if (along == HUGE_VAL) continue;
            const double misfit =
                length(normalized((track->at(along + 0.01).centre - track->at(along - 0.01).centre).xy()) - heading);
            const double score = length(track->at(along).centre - place) + 100 * misfit;
            if (score < least && (misfit < 0.5 || reach > 8))
                std::tie(best, least) = std::pair(std::pair(track, along), score);
        }
        if (best.first != nullptr) return best;
    }
    return {road_.tracks[0], 0};
}

bool Roadside::is_in_the_way(Vec3 place, Vec2 heading) const {
    bool is_within = false;
    partners_.for_each_in({place.xy(), place.xy()}, [&](std::uint32_t index) {
        const Track& partner = *road_.partners[index];
        for (const Bearing& bearing : partner.bearings(place.xy(), furthest_overrun(partner))) {
            if (bearing.past_edge > -least_intrusion ||
                bearing.past_end > partner.overruns[bearing.along < partner.length / 2 ? 0 : 1] ||
                std::abs(bearing.z - place.z) > highest_intrusion + 0.3 * partner.half_width)
                continue;
            // On a road that meets itself, it may be over the very stretch that it rides on.
            if (partner.part == road_.tracks[0]->part) {
                const auto [track, along] = ridden_at(place, heading);
                if (track == &partner &&
                    partner.overlap(Range{along, along}.grown(4 * partner.half_width), {bearing.along, bearing.along}))
                    continue;
            }
            is_within = true;
        }
        return !is_within;
    });
    return is_within;
}

std::size_t Roadside::leg_at(Vec3 place, Vec2 heading) const {
    if (road_.legs.size() == 1) return 0;
    const std::pair<const Track*, double> ridden = ridden_at(place, heading);
    const auto leg = std::ranges::find_if(road_.legs, [&](const Leg& each) {
        return each.has(*ridden.first, {ridden.second, ridden.second});
    });
    return leg == road_.legs.end() ? 0 : leg - road_.legs.begin();
}

std::optional<Remade> Roadside::refit(std::span<const Track> rider, const Paver& paver) const {
    const Role role = paver.item_of(rider[0].part).role;
    const bool is_eased = std::ranges::any_of(road_.legs, [](const Leg& leg) { return leg.easing().moves(); });
    std::map<std::size_t, Spans> by_leg;
    std::vector<Span> pliant;
    bool has_gap = false;
    for (const Track& track : rider) {
        const auto leg_of = [&](double along) -> std::optional<std::size_t> {
            const Crosscut cut = track.at(along);
            const Vec2 heading = normalized(turned_left((cut.right - cut.left).xy()));
            const auto blocks = [&](Vec3 place) { return is_in_the_way(place, heading); };
            // A floor that stopped at its first corner would leave a hole.
            if (role != Role::trigger &&
                (blocks(cut.centre) || (role != Role::floor && (blocks(cut.left) || blocks(cut.right)))))
                return std::nullopt;
            return is_eased ? leg_at(cut.centre, heading) : 0;
        };
        for_each_stretch(track, step_, leg_of, [&](std::optional<std::size_t> leg, const Span& span) {
            if (leg) by_leg[*leg].made.push_back(span);
            has_gap = has_gap || !leg;
        });
        for (auto& [leg, spans] : by_leg) join_through_start(track, spans.made);
        const auto is_reached = [&](double along) {
            const Vec2 place = track.at(along).centre.xy();
            return std::ranges::any_of(road_.legs, [&](const Leg& leg) {
                return leg.easing().reaches(Box{place, place}.grown(track.half_width + step_));
            });
        };
        if (is_eased)
            for_each_stretch(track, step_, is_reached, [&](bool holds, const Span& span) {
                if (holds) pliant.push_back(span);
            });
    }
    if (!has_gap && pliant.empty()) return std::nullopt;
    if (by_leg.empty()) return Remade{rider[0].part};
    std::vector<Leg> legs;
    for (auto& [index, spans] : by_leg) {
        Leg& leg = legs.emplace_back(paver.swept(
            rider[0].part, {std::move(spans.made), pliant, std::max(eased_spacing, rider[0].half_width)}, true));
        for (const Aspect aspect : {seen, solid}) paver.ease(leg, aspect, road_.legs[index].easing());
    }
    return paver.joined(std::move(legs));
}

void Roadside::refit(Route& route) const {
    const Route old = route;
    route.points = route.tangents = route.ups = {};
    route.distances.clear();
    auto corner = route.corners.begin();
    for (std::size_t index = 0; index < old.points.size(); ++index) {
        if (corner != route.corners.end() && old.corners[corner - route.corners.begin()].point == index)
            corner++->point = static_cast<std::uint32_t>(route.points.size());
        const std::size_t next = index + 1 < old.points.size() ? index + 1 : old.closed ? 0 : index;
        const double way = (next == 0 && old.closed ? old.length : old.distances[next]) - old.distances[index];
        const double steps = std::max(1.0, std::ceil(way / eased_spacing));
        for (int step = 0; step < steps; ++step) {
            const Vec3 place = lerp(old.points[index], old.points[next], step / steps);
            const Easing& easing = road_.legs[leg_at(place, normalized(old.tangents[index].xy()))].easing();
            if (step > 0 && !easing.reaches(Box{place.xy(), place.xy()}.grown(eased_spacing))) continue;
            route.points.push_back(place + Vec3{0, 0, easing.at(place.xy())});
            route.distances.push_back(old.distances[index] + way * step / steps);
            route.tangents.push_back(old.tangents[index]);
            route.ups.push_back(old.ups[index]);
        }
    }
}

}  // namespace splinebake::road
