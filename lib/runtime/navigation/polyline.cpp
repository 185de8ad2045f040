#include "polyline.hpp"

namespace splinebake::runtime::navigation {
namespace {

/// Radians. Tangents this far apart are 0.87% longer than the arc between them.
constexpr double widest_turn = 0.322;
/// For one corner. Each split quarters its bulge, so this is reached only where rounding outgrows the tolerance.
constexpr int most_splits = 1024;

}  // namespace

std::span<const Point> Polyline::trace(const Space& space, const Mesh& mesh, const Funnels& funnels, Index last_turn,
                                       Point to, double radius) {
    space_ = &space;
    radius_ = radius;
    turns_.clear();
    for (Index turn = last_turn; turn != 0; turn = funnels[turn].parent) {
        // Only rounding makes a circle turn at a vertex in a straight wall.
        if (radius == 0 || mesh.is_pointed(funnels[turn].vertex)) turns_.push_back(turn);
    }
    points_.assign(1, funnels[0].centre);
    const auto direction = [&](const Turn& from, const Turn& next) {
        return tangent(next.centre - from.centre, (next.hand - from.hand) * radius).direction;
    };
    const Turn end{to};
    for (std::size_t i = turns_.size(); i-- > 0;) {
        const Turn& turn = funnels[turns_[i]];
        if (radius == 0)
            points_.push_back(turn.centre);
        else
            add_arc(turn, direction(funnels[i + 1 < turns_.size() ? turns_[i + 1] : 0], turn),
                    direction(turn, i > 0 ? funnels[turns_[i - 1]] : end));
    }
    if (points_.size() > 1 && points_.back() == to) points_.pop_back();
    points_.push_back(to);
    return points_;
}

void Polyline::add_arc(const Turn& turn, Point in, Point out) {
    const double angle = angle_between(in, out, turn.hand);
    const int count = 1 + static_cast<int>(std::max(angle, 0.0) / widest_turn);
    // The tangent of half a step, by the first terms of its series.
    const double half = angle / (2 * count), t = half * (1 + half * half * (1.0 / 3 + half * half * (2.0 / 15)));
    for (int step = 1; step <= count; ++step) {
        const Point next = step == count ? out : unit(in * (1 - t * t) + turned_left(in) * (2 * t * turn.hand));
        int splits_left = most_splits;
        add_corner(turn, in, next, splits_left);
        in = next;
    }
}

/// Adds the place where two tangents meet. That bulges from the arc, so in a tight place more tangents are needed.
void Polyline::add_corner(const Turn& turn, Point in, Point out, int& splits_left) {
    const auto on_arc = [&](Point direction) { return turned_right(direction) * (turn.hand * radius_); };
    const Point offset = on_arc(in + out) * (1 / (1 + dot(in, out)));
    const Point corner = turn.centre + offset;
    const double half_side = radius_ * turn.hand * cross(in, out) / (1 + dot(in, out));
    const bool bulges = half_side > 0 && half_side * half_side > radius_ * space_->tolerance() / 16;
    // The circle covers new ground only on its far side.
    const Point far = corner + offset;
    if (bulges && splits_left > 0 && !space_->is_surely_clear(Bounds{far, far}.grown(2.5 * half_side))) {
        sb_sweep contact = space_->sweep(turn.centre + on_arc(in), corner, radius_);
        if (!contact.hit) contact = space_->sweep(corner, turn.centre + on_arc(out), radius_);
        if (contact.hit) {
            // A tangent that runs along the wall in the way mends it at once.
            const Point along = turned_right(contact.normal) * turn.hand;
            const double least = turn.hand * cross(in, out) / 16;
            const bool is_between = turn.hand * cross(in, along) > least && turn.hand * cross(along, out) > least;
            const Point middle = is_between ? along : unit(in + out);
            --splits_left;
            add_corner(turn, in, middle, splits_left);
            add_corner(turn, middle, out, splits_left);
            return;
        }
    }
    if (!(points_.back() == corner)) points_.push_back(corner);
}

}  // namespace splinebake::runtime::navigation
