#include "funnel.hpp"

#include "../exact.hpp"

namespace splinebake::runtime::navigation {

void Funnels::restart(const Mesh& mesh, Point source, double radius) {
    mesh_ = &mesh;
    radius_ = radius;
    turns_.assign(1, {source, {}, 0, none, none, 0});
}

/// Whether a point lies round the corner, as the path arrives at a turn. Exact for a radius of 0.
inline bool Funnels::is_round(const Turn& turn, Point point) const {
    const Point offset = point - turn.centre;
    const double aside = turn.hand * cross(turn.direction, offset) + radius_;
    if (radius_ > 0 || std::abs(aside) > 2e-15 * (std::abs(offset.x) + std::abs(offset.y))) return aside > 0;
    return turn.hand * side_of(turns_[turn.parent].centre, turn.centre, point) > 0;
}

/// Looks on the given hand first.
Index Funnels::last_turn(const Funnel& funnel, Point point, int hand) const {
    for (Index turn : {funnel.tip(hand), funnel.tip(-hand)}) {
        for (; turn != funnel.apex; turn = turns_[turn].parent) {
            if (is_round(turns_[turn], point)) return turn;
        }
    }
    return funnel.apex;
}

/// To a point, or to the circle round it on that hand.
Leg Funnels::leg_to(Index turn, Point centre, int hand) const {
    const Turn& from = turns_[turn];
    const Tangent line = tangent(centre - from.centre, (hand - from.hand) * radius_);
    if (line.direction == Point{}) return {turn, from.direction, from.distance};
    const double arc =
        radius_ * from.hand == 0 ? 0 : radius_ * angle_between(from.direction, line.direction, from.hand);
    return {turn, line.direction, from.distance + arc + line.length};
}

/// Whether a leg to the bank's end passes too near its shoulder, or on the wrong side of it.
bool Funnels::cuts_shoulder(const Leg& leg, const Bank& bank, int hand) const {
    const Point centre = mesh_->point(bank.at(bank.shoulder));
    const Turn& from = turns_[leg.from];
    return hand * cross(leg.direction, centre - bank.end) < radius_ && dot(leg.direction, centre - bank.end) < 0 &&
           from.vertex != bank.at(bank.shoulder) &&
           (bank.shoulder >= bank.first || dot(leg.direction, centre - from.centre) > 0);
}

/// Whether the way from a turn to the bank's vertex `edge` is blocked by the one before it.
bool Funnels::is_hidden(Index turn, const Bank& bank, int edge, int hand) const {
    const Turn& from = turns_[turn];
    if (from.vertex == bank.at(edge - 1)) return false;
    const Point a = mesh_->point(bank.at(edge - 1)), b = mesh_->point(bank.at(edge));
    const double shift = (hand - from.hand) * radius_;
    if (shift == 0) return hand * side_of(a, b, from.centre) > 0;
    const Point apart = b - from.centre;
    const double size = std::sqrt(std::max(dot(apart, apart) - shift * shift, 0.0));
    return hand * cross(apart * size + turned_right(apart) * shift, b - a) > 0;
}

/// A leg to a circle on one hand may have to start further towards the other hand than a leg to a point on it.
Index Funnels::better_turn(const Funnel& funnel, const Leg& leg, Point centre, int hand) const {
    const auto turns_at = [&](const Turn& turn) {
        const double aside = cross(turn.direction, leg.direction);
        if (radius_ > 0 || std::abs(aside) > 2e-15) return turn.hand * aside > 0;
        return turn.hand * cross_sign(turns_[turn.parent].centre, turn.centre, turns_[leg.from].centre, centre) > 0;
    };
    if (leg.from != funnel.apex && turns_[leg.from].hand == hand)
        return turns_at(turns_[leg.from]) ? leg.from : turns_[leg.from].parent;
    Index turn = funnel.tip(-hand);
    while (turn != leg.from && !turns_at(turns_[turn])) turn = turns_[turn].parent;
    return turn;
}

// A turn is added only once a path to the portal's end makes it. One that was added as soon as its vertex was seen
// could lie beyond a later turn on the other hand.
Funnels::Approach Funnels::approach(const Funnel& funnel, const Bank& bank, int hand) const {
    const Index tip = funnel.tip(hand);
    if (turns_[tip].vertex == bank.at(bank.last) && turns_[tip].hand == hand) {
        if (radius_ == 0) return {{tip, turns_[tip].direction, turns_[tip].distance}};
        const Point direction = turned_left(bank.normal) * hand;
        return {
            {tip, direction, turns_[tip].distance + radius_ * angle_between(turns_[tip].direction, direction, hand)}};
    }
    Approach way{leg_to(last_turn(funnel, bank.end, hand), bank.end), bank.last, bank.last};
    if (radius_ == 0 && bank.last == 0) return way;
    if (radius_ > 0 && dot(way.leg.direction, bank.normal) <= 0) {
        if (bank.shoulder < 0 || !cuts_shoulder(way.leg, bank, hand)) return {way.leg};
        way.first = way.last = bank.shoulder;
    }
    for (Index from = way.leg.from;;) {
        if (way.first > bank.first && is_hidden(from, bank, way.first, hand)) {
            while (--way.first > bank.first && is_hidden(from, bank, way.first, hand)) continue;
        } else {
            while (way.first < way.last && !is_hidden(from, bank, way.first + 1, hand)) ++way.first;
        }
        const Point centre = mesh_->point(bank.at(way.first));
        way.leg = leg_to(from, centre, hand);
        from = better_turn(funnel, way.leg, centre, hand);
        if (from == way.leg.from) break;
    }
    if (way.first <= bank.shoulder) way.last = bank.shoulder;
    return way;
}

End Funnels::take(Funnel& funnel, const Approach& approach, const Bank& bank, int hand) {
    Leg leg = approach.leg;
    funnel = narrowed(funnel, hand, leg.from);
    if (!approach.turns()) return {bank.end, leg};
    for (int i = approach.first; i <= approach.last; ++i) {
        const Point centre = mesh_->point(bank.at(i));
        if (i > approach.first) leg = leg_to(funnel.tip(hand), centre, hand);
        funnel.tip(hand) = static_cast<Index>(turns_.size());
        turns_.push_back({centre, leg.direction, leg.distance, leg.from, bank.at(i), static_cast<double>(hand)});
    }
    leg.from = funnel.tip(hand);
    return {bank.end, radius_ == 0 ? leg : leg_to(leg.from, bank.end)};
}

std::array<End, 2> Funnels::advance(Funnel& funnel, Index side, const Bank& left, const Bank& right) {
    const Approach to_left = approach(funnel, left, left_hand);
    const Approach to_right = approach(funnel, right, right_hand);
    // Where the two cross, the turn nearer the portal is made first, and the other way is found again.
    const auto left_is_nearer = [&] {
        const Point apart = mesh_->point(left.at(to_left.first)) - mesh_->point(right.at(to_right.first)) +
                            turned_right(to_left.leg.direction + to_right.leg.direction) * radius_;
        return cross(mesh_->start(next_side(side)) - mesh_->start(side), apart) >= 0;
    };
    const bool is_left_first = !to_right.turns() || (to_left.turns() && left_is_nearer());
    const Index apex = funnel.apex;
    const bool are_apart = cross(to_right.leg.direction, to_left.leg.direction) > 1e-12;
    const auto second = [&](const Approach& way, const Bank& bank, int hand) {
        const bool holds = are_apart && (funnel.apex == apex || way.leg.from >= funnel.apex) &&
                           (way.leg.from == apex || turns_[way.leg.from].hand == hand);
        return take(funnel, holds ? way : approach(funnel, bank, hand), bank, hand);
    };
    if (is_left_first) {
        const End first = take(funnel, to_left, left, left_hand);
        return {first, second(to_right, right, right_hand)};
    }
    const End first = take(funnel, to_right, right, right_hand);
    return {second(to_left, left, left_hand), first};
}

Leg Funnels::reach_in_neck(Funnel funnel, Point point, Index side) {
    const std::array vertices{mesh_->vertex(next_side(side)), mesh_->vertex(side)};
    const Leg straight = reach(funnel, point);
    if (!cuts_shoulder(straight, {&vertices[0], 1, 1, 0, 0, point}, left_hand) &&
        !cuts_shoulder(straight, {&vertices[1], 1, 1, 0, 0, point}, right_hand))
        return straight;
    // Portals are parallel all through a neck, and one of them holds the point.
    const Point across = unit(mesh_->point(vertices[0]) - mesh_->point(vertices[1]));
    const double sine = std::clamp(cross(point - mesh_->point(vertices[1]), across) / radius_, -1.0, 1.0);
    const auto bank = [&](const Index& vertex, int hand) {
        const Point normal = turned_right(across) * sine - across * (hand * std::sqrt(1 - sine * sine));
        return Bank{&vertex, 1, 0, 0, -1, mesh_->point(vertex) + normal * radius_, normal};
    };
    advance(funnel, side, bank(vertices[0], left_hand), bank(vertices[1], right_hand));
    return reach(funnel, point);
}

}  // namespace splinebake::runtime::navigation
