#include "wave.hpp"

#include <utility>

namespace splinebake::runtime::navigation {
namespace {

/// Two ways whose lengths differ by a smaller share than this are equally long, and the first is kept.
constexpr double same_length = 1e-13;

void keep_shorter(Leg& best, const Leg& leg) {
    if (leg.distance < best.distance) best = leg;
}

}  // namespace

Leg Wave::find_path(const Mesh& mesh, Radius radius, const Spot& from, const Spot& to) {
    has_goal_ = true;
    goal_ = to;
    const Index far_side = to.place.is_in_neck ? mesh.twin(to.place.side) : to.place.side;
    goal_ranks_ = {mesh.rank(to.place.side / 3), mesh.rank(far_side / 3)};
    start(mesh, radius, from);
    keep_shorter(best_, within_source_piece(to));
    while (!pending_.empty() && pending_.front().bound < best_.distance) expand_next();
    return best_;
}

void Wave::spread_from(const Mesh& mesh, Radius radius, const Spot& source) {
    has_goal_ = false;
    start(mesh, radius, source);
    lasting_turns_ = funnels_.size();
}

void Wave::spread_on_from(const Spot& source) {
    const auto has_changed = [&](Index side) { return mesh_->has_changed(side / 3, mesh_version_); };
    const auto first = static_cast<Index>(
        std::find_if(fronts_.begin(), fronts_.end(), [&](const Front& front) { return has_changed(front.list / 2); }) -
        fronts_.begin());
    const auto later =
        std::partition_point(steps_.begin(), steps_.end(), [&](const Step& step) { return step.fronts <= first; });
    const bool is_same_source = source.point == source_.point && source.place.side == source_.place.side &&
                                source.place.is_in_neck == source_.place.is_in_neck && !has_changed(source.place.side);
    if (!is_same_source || later == steps_.begin()) return spread_from(*mesh_, radius_, source);
    if (first < fronts_.size() || to_corner_.size() < mesh_->side_count())
        rewind_to(static_cast<std::size_t>(later - steps_.begin()) - 1);
    mesh_version_ = mesh_->version();
}

void Wave::rewind_to(std::size_t step) {
    const Index count = steps_[step].fronts;
    lasting_turns_ = steps_[step].turns;
    clear_lists();
    fronts_.resize(count);
    for (Index index = 0; index < count; ++index) {
        Front& front = fronts_[index];
        const auto [left, right] = best_of(front.list);
        left = std::min(left, front.to_left);
        right = std::min(right, front.to_right);
        if (front.beaten_by < count) continue;
        front.beaten_by = none;
        front.next = std::exchange(heads_[front.list], index);
    }
    std::erase_if(pending_, [&](const Pending& each) { return each.front >= count; });
    for (const Step& undone : std::span(steps_).subspan(step)) {
        if (undone.taken.front < count) pending_.push_back(undone.taken);
    }
    std::make_heap(pending_.begin(), pending_.end());
    steps_.resize(step);
}

Leg Wave::way_to(const Spot& spot) {
    for (;;) {
        funnels_.forget_from(lasting_turns_);
        const Leg best = best_known(spot);
        const double enough = best.distance * (1 + 1e-9);
        if (pending_.empty() || pending_.front().bound > enough) return best;
        funnels_.forget_from(lasting_turns_);
        // While no way is known, a few steps between looks cost less than the looks.
        const bool is_blind = best.from == none;
        for (int step = 0; !pending_.empty() && (is_blind ? step < 8 : pending_.front().bound <= enough); ++step)
            expand_next();
        lasting_turns_ = funnels_.size();
    }
}

Leg Wave::best_known(const Spot& spot) {
    Leg best = within_source_piece(spot);
    const Index side = spot.place.side;
    if (!spot.place.is_in_neck) {
        for (const Index entry : {side, next_side(side), previous_side(side)}) {
            for (Index front = heads_[entering(entry)]; front != none; front = fronts_[front].next)
                keep_shorter(best, funnels_.reach(fronts_[front].funnel, spot.point));
        }
        return best;
    }
    for (const Index exit : {side, mesh_->twin(side)}) {
        for (Index front = heads_[leaving(exit)]; front != none; front = fronts_[front].next)
            keep_shorter(best, funnels_.reach_in_neck(fronts_[front].funnel, spot.point, exit));
        if (!is_passable(side)) break;
    }
    return best;
}

Leg Wave::within_source_piece(const Spot& spot) {
    const Index side = source_.place.side;
    if (source_.place.is_in_neck != spot.place.is_in_neck) return {};
    if (!spot.place.is_in_neck) return side / 3 == spot.place.side / 3 ? funnels_.reach({}, spot.point) : Leg{};
    if (side != spot.place.side && (mesh_->twin(side) != spot.place.side || !is_passable(side))) return {};
    const Point along = mesh_->start(next_side(side)) - mesh_->start(side);
    return funnels_.reach_in_neck({}, spot.point,
                                  cross(along, spot.point - source_.point) < 0 ? side : mesh_->twin(side));
}

void Wave::clear_lists() {
    for (const Front& front : fronts_) {
        heads_[front.list] = none;
        to_corner_[front.list / 2] = to_corner_[next_side(front.list / 2)] = EdgeIndex::endless;
    }
    if (to_corner_.size() >= mesh_->side_count()) return;
    const std::size_t sides = mesh_->side_count() + (mesh_->has_doors() ? spare_sides : 0);
    heads_.resize(2 * sides, none);
    to_corner_.resize(sides, EdgeIndex::endless);
}

inline std::pair<double&, double&> Wave::best_of(Index list) {
    const Index side = list / 2;
    const bool enters = list == entering(side);
    return {to_corner_[enters ? side : next_side(side)], to_corner_[enters ? next_side(side) : side]};
}

void Wave::start(const Mesh& mesh, Radius radius, const Spot& source) {
    mesh_ = &mesh;
    mesh_version_ = mesh.version();
    clear_lists();
    fronts_.clear();
    pending_.clear();
    steps_.clear();
    radius_ = radius;
    source_ = source;
    best_ = {};
    funnels_.restart(mesh, source.point, radius.of_arcs);

    const Index side = source.place.side;
    if (source.place.is_in_neck) {
        for (const Index entry : {side, mesh.twin(side)}) {
            Funnel funnel;
            const std::array<End, 2> ends = cross_neck(funnel, entry);
            const Index exit = enter(funnel, entry, ends);
            leave(funnel, exit);
            if (!is_passable(side)) break;
        }
        return;
    }
    const auto end_at = [&](Index corner) {
        const Point point = mesh.shrunken(corner, radius.of_arcs);
        return End{point, funnels_.reach({}, point)};
    };
    for (const Index exit : {side, next_side(side), previous_side(side)}) {
        if (is_worth_leaving_by(exit)) offer({}, exit, end_at(next_side(exit)), end_at(exit));
    }
}

bool Wave::has_goal_in(Index first_rank, Index count) const {
    return goal_ranks_[0] - first_rank < count || goal_ranks_[1] - first_rank < count;
}

bool Wave::is_goal_neck(Index side) const {
    return goal_.place.is_in_neck &&
           (side == goal_.place.side || (mesh_->twin(side) == goal_.place.side && is_passable(side)));
}

bool Wave::is_worth_leaving_by(Index side) const {
    if (!has_goal_) return !mesh_->is_wall(side);
    if (!is_passable(side)) return is_goal_neck(side);
    return has_goal_in(mesh_->beyond(side).first_rank, mesh_->beyond(side).rank_count);
}

void Wave::expand_next() {
    std::pop_heap(pending_.begin(), pending_.end());
    const Front& front = fronts_[pending_.back().front];
    if (!has_goal_ && mesh_->has_doors())
        steps_.push_back({pending_.back(), static_cast<Index>(fronts_.size()), static_cast<Index>(funnels_.size())});
    pending_.pop_back();
    if (front.beaten_by == none) leave(front.funnel, front.list / 2);
}

/// Follows a corridor until it forks or ends.
void Wave::leave(Funnel funnel, Index side) {
    while (side != none) {
        if (has_goal_ && is_goal_neck(side))
            return keep_shorter(best_, funnels_.reach_in_neck(funnel, goal_.point, side));
        std::array<End, 2> ends;
        const Index entry = is_passable(side) ? step_beyond(funnel, side, ends) : none;
        side = entry == none ? none : enter(funnel, entry, ends);
    }
}

std::array<End, 2> Wave::cross_neck(Funnel& funnel, Index entry) {
    const std::array corners{entry, next_side(entry)};
    const std::array vertices{mesh_->hull_point(corners[0]), mesh_->hull_point(corners[1])};
    const auto bank = [&](std::size_t i) {
        return Bank{&vertices[i], 1, 0, 0, -1, mesh_->shrunken(corners[i], radius_.of_arcs), mesh_->normal(corners[i])};
    };
    return funnels_.advance(funnel, mesh_->twin(entry), bank(0), bank(1));
}

/// Takes the longest shortcut that serves, or else crosses one neck. Returns the side that it comes in by.
Index Wave::step_beyond(Funnel& funnel, Index side, std::array<End, 2>& ends) {
    for (Index index = has_goal_ ? mesh_->beyond(side).shortcut : none; index != none;) {
        const Shortcut& shortcut = mesh_->shortcut(index);
        index = shortcut.shorter;
        if (has_goal_in(shortcut.first_rank, shortcut.rank_count)) continue;
        if (shortcut.clearance < radius_.of_gaps) return none;
        if (shortcut.max_radius < radius_.of_arcs) continue;
        const auto bank = [&, has_size = radius_.of_arcs > 0](const Flank& flank, Index corner) {
            const int last = static_cast<int>(flank.count) - 1;
            return Bank{mesh_->hull_points() + flank.first,
                        flank.step,
                        has_size && flank.starts_sunken ? 1 : 0,
                        last,
                        has_size && flank.ends_sunken ? last - 1 : -1,
                        mesh_->shrunken(corner, radius_.of_arcs),
                        mesh_->normal(corner)};
        };
        ends = funnels_.advance(funnel, side, bank(shortcut.left, shortcut.entry),
                                bank(shortcut.right, next_side(shortcut.entry)));
        return shortcut.entry;
    }
    ends = cross_neck(funnel, mesh_->twin(side));
    return mesh_->twin(side);
}

/// Takes a funnel across a triangle. Returns the side to go on by at once, if there is only one.
Index Wave::enter(Funnel& funnel, Index entry, const std::array<End, 2>& ends) {
    if (!has_goal_ && !admit(funnel, entering(entry), ends[0], ends[1])) return none;
    if (has_goal_ && !goal_.place.is_in_neck && entry / 3 == goal_.place.side / 3) {
        keep_shorter(best_, funnels_.reach(funnel, goal_.point));
        return none;
    }
    const Index left = previous_side(entry), right = next_side(entry);
    const bool goes_left = is_worth_leaving_by(left), goes_right = is_worth_leaving_by(right);
    if (!goes_left && !goes_right) return none;
    const Point point = mesh_->shrunken(left, radius_.of_arcs);
    const End corner{point, funnels_.reach(funnel, point)};
    if (goes_left != goes_right && !(has_goal_ && mesh_->is_junction(entry / 3))) {
        const Index exit = goes_left ? left : right;
        funnel = funnels_.narrowed(funnel, goes_left ? right_hand : left_hand, corner.leg.from);
        if (has_goal_ || radius_.of_arcs == 0) return exit;
        return admit(funnel, leaving(exit), goes_left ? ends[0] : corner, goes_left ? corner : ends[1]) ? exit : none;
    }
    if (goes_left) offer(funnels_.narrowed(funnel, right_hand, corner.leg.from), left, ends[0], corner);
    if (goes_right) offer(funnels_.narrowed(funnel, left_hand, corner.leg.from), right, corner, ends[1]);
    return none;
}

/// Adds a funnel to a list, unless a shorter way is known to all of its portal.
bool Wave::admit(const Funnel& funnel, Index list, const End& left, const End& right) {
    const auto [best_left, best_right] = best_of(list);
    const double to_left = left.leg.distance, to_right = right.leg.distance;
    // This is what stops a funnel that heads back to where a shorter one came from.
    const double detour = std::max(to_left * (1 - 1e-9) - best_right, to_right * (1 - 1e-9) - best_left);
    if (detour > 0 && detour * detour > dot(left.point - right.point, left.point - right.point)) return false;
    for (Index* link = &heads_[list]; *link != none;) {
        Front& other = fronts_[*link];
        if (other.to_left <= to_left * (1 + same_length) && other.to_right <= to_right * (1 + same_length))
            return false;
        if (to_left <= other.to_left && to_right <= other.to_right) {
            other.beaten_by = static_cast<Index>(fronts_.size());
            *link = other.next;
        } else {
            link = &other.next;
        }
    }
    fronts_.push_back({funnel, list, heads_[list], none, to_left, to_right});
    heads_[list] = static_cast<Index>(fronts_.size() - 1);
    best_left = std::min(best_left, to_left);
    best_right = std::min(best_right, to_right);
    return true;
}

void Wave::offer(const Funnel& funnel, Index side, const End& left, const End& right) {
    if (!admit(funnel, leaving(side), left, right)) return;
    const double bound = has_goal_ ? bound_to_goal(funnel, side, left, right)
                                   : (left.leg.distance + right.leg.distance - length(left.point - right.point)) / 2;
    pending_.push_back({bound, heads_[leaving(side)]});
    std::push_heap(pending_.begin(), pending_.end());
}

/// The shortest way through the portal to the goal if nothing lay beyond. A goal behind the portal is mirrored in it,
/// as in Polyanya (Cui, Harabor and Grastien, "Compromise-free pathfinding on a navigation mesh", 2017).
double Wave::bound_to_goal(const Funnel& funnel, Index side, const End& left, const End& right) const {
    const Point outwards = turned_right(mesh_->start(next_side(side)) - mesh_->start(side));
    const double ahead = dot(goal_.point - right.point, outwards);
    const Point goal = ahead >= 0 ? goal_.point : goal_.point - outwards * (2 * ahead / dot(outwards, outwards));
    // Clearly so, since a path that runs along the portal passes a goal on it before it gets to the end.
    const auto is_round = [&](const End& end, int hand) {
        const Point offset = goal - end.point;
        return hand * cross(end.leg.direction, offset) > 1e-7 * (std::abs(offset.x) + std::abs(offset.y));
    };
    if (is_round(left, left_hand)) return left.leg.distance + length(goal - left.point);
    if (is_round(right, right_hand)) return right.leg.distance + length(goal - right.point);
    return funnels_.reach(funnel, goal).distance;
}

}  // namespace splinebake::runtime::navigation
