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
inline Index Funnels::last_turn(const Funnel& funnel, Point point, int hand) const {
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

/// To a place on the turn's own circle.
inline Leg Funnels::leg_round(Index turn, Point normal) const {
    const Turn& from = turns_[turn];
    if (radius_ == 0) return {turn, from.direction, from.distance};
    const Point direction = turned_left(normal) * from.hand;
    return {turn, direction, from.distance + radius_ * angle_between(from.direction, direction, from.hand)};
}

/// The direction of leg_to, but not of unit length, which is quicker.
inline Point Funnels::heading(Index turn, Point centre, int hand) const {
    const Turn& from = turns_[turn];
    const Point apart = centre - from.centre;
    const double shift = (hand - from.hand) * radius_;
    if (apart == Point{}) return from.direction;
    if (shift == 0) return apart;
    return apart * std::sqrt(std::max(dot(apart, apart) - shift * shift, 0.0)) + turned_right(apart) * shift;
}

Leg Funnels::reach(const Funnel& funnel, Point point) const {
    return leg_to(last_turn(funnel, point, left_hand), point);
}

/// Whether a leg to the bank's end passes too near its shoulder, or on the wrong side of it.
bool Funnels::cuts_shoulder(const Leg& leg, const Bank& bank, int hand) const {
    const Point centre = bank.at(bank.shoulder).centre;
    const Turn& from = turns_[leg.from];
    return hand * cross(leg.direction, centre - bank.end) < radius_ && dot(leg.direction, centre - bank.end) < 0 &&
           from.vertex != bank.at(bank.shoulder).vertex &&
           (bank.shoulder >= bank.first || dot(leg.direction, centre - from.centre) > 0);
}

/// Whether the way from a turn to the bank's vertex `edge` is blocked by the one before it.
inline bool Funnels::is_hidden(const Turn& from, const Bank& bank, int edge, int hand) const {
    if (from.vertex == bank.at(edge - 1).vertex) return false;
    const Point along = bank.edge_to(edge).direction * bank.step, apart = bank.at(edge).centre - from.centre;
    const double shift = (hand - from.hand) * radius_, aside = hand * (cross(apart, along) + shift);
    if (shift == 0) {
        if (std::abs(aside) > 2e-15 * (std::abs(apart.x) + std::abs(apart.y))) return aside > 0;
        return hand * side_of(bank.at(edge - 1).centre, bank.at(edge).centre, from.centre) > 0;
    }
    if (dot(apart, along) > 0) return aside > 0;
    return hand * cross(tangent(apart, shift).direction, along) > 0;
}

/// A leg to a circle on one hand may have to start further towards the other hand than a leg to a point on it.
inline Index Funnels::better_turn(const Funnel& funnel, Index from, Point centre, int hand) const {
    const Point direction = heading(from, centre, hand);
    const double doubt = radius_ > 0 ? -1 : 2e-15 * (std::abs(direction.x) + std::abs(direction.y));
    const auto turns_at = [&](const Turn& turn) {
        const double aside = cross(turn.direction, direction);
        if (std::abs(aside) > doubt) return turn.hand * aside > 0;
        return turn.hand * cross_sign(turns_[turn.parent].centre, turn.centre, turns_[from].centre, centre) > 0;
    };
    if (from != funnel.apex && turns_[from].hand == hand) return turns_at(turns_[from]) ? from : turns_[from].parent;
    Index turn = funnel.tip(-hand);
    while (turn != from && !turns_at(turns_[turn])) turn = turns_[turn].parent;
    return turn;
}

// A turn is added only once a path to the portal's end makes it. One that was added as soon as its vertex was seen
// could lie beyond a later turn on the other hand.
Funnels::Approach Funnels::approach(const Funnel& funnel, const Bank& bank, int hand) const {
    const Index tip = funnel.tip(hand);
    if (turns_[tip].vertex == bank.at(bank.last).vertex && turns_[tip].hand == hand)
        return {leg_round(tip, bank.normal)};
    Index from = last_turn(funnel, bank.end, hand);
    if (radius_ == 0 && bank.last == 0) return {leg_to(from, bank.end), 0, 0};
    Approach way{{}, bank.last, bank.last};
    if (radius_ > 0 && dot(heading(from, bank.end, 0), bank.normal) <= 0) {
        way.leg = leg_to(from, bank.end);
        if (bank.shoulder < 0 || !cuts_shoulder(way.leg, bank, hand)) return {way.leg};
        way.first = way.last = bank.shoulder;
    }
    for (Index tried = none; from != tried; from = better_turn(funnel, tried, bank.at(way.first).centre, hand)) {
        const Turn& turn = turns_[tried = from];
        const int before = way.first;
        while (way.first > bank.first && is_hidden(turn, bank, way.first, hand)) --way.first;
        if (way.first < before) continue;
        while (way.first < way.last && !is_hidden(turn, bank, way.first + 1, hand)) ++way.first;
    }
    way.leg = leg_to(from, bank.at(way.first).centre, hand);
    if (way.first <= bank.shoulder) way.last = bank.shoulder;
    return way;
}

End Funnels::take(Funnel& funnel, const Approach& approach, const Bank& bank, int hand) {
    Leg leg = approach.leg;
    funnel = narrowed(funnel, hand, leg.from);
    if (!approach.turns()) return {bank.end, leg};

    for (int i = approach.first;; ++i) {
        const HullPoint& point = bank.at(i);
        turns_.push_back(
            {point.centre, leg.direction, leg.distance, leg.from, point.vertex, static_cast<double>(hand)});
        leg.from = static_cast<Index>(turns_.size() - 1);
        if (i == approach.last) break;
        const HullPoint& edge = bank.edge_to(i + 1);
        const Point direction = edge.direction * bank.step;
        const double angle =
            i == approach.first && radius_ > 0 ? angle_between(leg.direction, direction, hand) : point.turn;
        leg = {leg.from, direction, leg.distance + radius_ * angle + edge.length};
    }
    funnel.tip(hand) = leg.from;
    return {bank.end, approach.last == bank.last ? leg_round(leg.from, bank.normal) : leg_to(leg.from, bank.end)};
}

std::array<End, 2> Funnels::advance(Funnel& funnel, Index side, const Bank& left, const Bank& right) {
    const Approach to_left = approach(funnel, left, left_hand);
    const Approach to_right = approach(funnel, right, right_hand);
    // Where the two cross, the turn nearer the portal is made first, and the other way is found again.
    const auto left_is_nearer = [&] {
        const Point apart = left.at(to_left.first).centre - right.at(to_right.first).centre +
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
    const std::array vertices{mesh_->hull_point(next_side(side)), mesh_->hull_point(side)};
    const Leg straight = reach(funnel, point);
    if (!cuts_shoulder(straight, {&vertices[0], 1, 1, 0, 0, point}, left_hand) &&
        !cuts_shoulder(straight, {&vertices[1], 1, 1, 0, 0, point}, right_hand))
        return straight;
    // Portals are parallel all through a neck, and one of them holds the point.
    const Point across = unit(vertices[0].centre - vertices[1].centre);
    const double sine = std::clamp(cross(point - vertices[1].centre, across) / radius_, -1.0, 1.0);
    const auto bank = [&](const HullPoint& vertex, int hand) {
        const Point normal = turned_right(across) * sine - across * (hand * std::sqrt(1 - sine * sine));
        return Bank{&vertex, 1, 0, 0, -1, vertex.centre + normal * radius_, normal};
    };
    advance(funnel, side, bank(vertices[0], left_hand), bank(vertices[1], right_hand));
    return reach(funnel, point);
}

}  // namespace splinebake::runtime::navigation
