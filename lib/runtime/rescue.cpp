#include "space.hpp"

namespace splinebake::runtime {
namespace {

// The nearest place where a circle fits lies on the walls' offset: a segment beside each edge, and an arc round each
// pointed vertex. Each such piece is tried at its point nearest the goal, and from there past whatever blocks it.

/// A piece of the offset, from 0 to 1. An arc is at most a quarter turn, and is its chord pushed out to the radius.
struct Piece {
    Point start, end;
    std::optional<Point> centre;
    double radius = 0;

    Point at(double t) const {
        const Point straight = start + (end - start) * t;
        return centre ? *centre + unit(straight) * radius : straight;
    }

    double nearest_to(Point goal) const {
        if (!centre) return start == end ? 0 : std::clamp(Edge{start, end}.share(goal), 0.0, 1.0);
        const double past_start = cross(start, goal - *centre);
        const double before_end = cross(goal - *centre, end);
        if (past_start > 0 && before_end > 0) return past_start / (past_start + before_end);
        return dot(start, goal - *centre) >= dot(end, goal - *centre) ? 0 : 1;
    }
};

class Rescuer {
public:
    /// Even a point is set clear of the wall, so that rounding cannot leave it behind.
    Rescuer(const Space& space, Point goal, double radius, double reach, const std::function<bool(Point)>* is_wanted)
        : space_(space),
          edges_(space.edges()),
          goal_(goal),
          radius_(std::max(radius, 4 * space.tolerance())),
          clearance_(radius_ - space.tolerance() / 2),
          best_distance_(reach),
          is_wanted_(is_wanted) {}

    std::optional<Point> run() {
        const auto least_distance = [&](const Bounds& box) { return std::sqrt(box.squared_distance(goal_)) - radius_; };
        edges_.search(least_distance, best_distance_, [&](EdgeIndex::Id id) {
            const Edge edge = edges_.edge(id);
            const Point normal = edge.normal();
            try_piece({edge.from + normal * radius_, edge.to + normal * radius_});
            const Edge before = edges_.edge(edges_.previous(id));
            const Point earlier = before.normal();
            if (cross(before.to - before.from, edge.to - edge.from) <= 0) return;
            const Point middle =
                dot(earlier, normal) > 0 ? unit(earlier + normal) : unit(turned_right(normal - earlier));
            try_piece({earlier, middle, edge.from, radius_});
            try_piece({middle, normal, edge.from, radius_});
        });
        return best_;
    }

private:
    void try_piece(const Piece& piece) {
        const double nearest = piece.nearest_to(goal_);
        for (const double end : {0.0, 1.0}) walk(piece, nearest, end);
    }

    void walk(const Piece& piece, double t, double end) {
        for (Point place = piece.at(t); length(place - goal_) < best_distance_; place = piece.at(t)) {
            const EdgeIndex::Nearest obstacle = edges_.nearest(place, radius_);
            // In a sharp corner, a piece starts behind the other wall by nearly the whole radius, and only seems clear.
            const bool seems_clear = obstacle.distance >= clearance_;
            if (seems_clear && space_.is_free(place)) {
                if (is_wanted_ != nullptr && !(*is_wanted_)(place)) {
                    // What is wanted may lie further along, beyond a gap that is too narrow.
                    const sb_sweep hit = space_.sweep(place, piece.at(end), radius_);
                    if (piece.centre || !hit.hit || t == end) return;
                    t += (end - t) * std::min(hit.t + 1e-4, 1.0);
                    if (std::abs(end - t) < 1e-9) return;
                    continue;
                }
                best_distance_ = length(place - goal_);
                best_ = place;
                return;
            }
            if (obstacle.distance == EdgeIndex::endless) return;
            // One edge blocks one stretch of a piece, so halving finds where that ends: too near the full radius for a
            // sweep to that place to hit.
            const auto is_blocked = [&, edge = edges_.edge(obstacle.edge)](double share) {
                const Point point = piece.at(share);
                const Point offset = point - edge.nearest_to(point);
                return seems_clear ? dot(offset, edge.normal()) < 0
                                   : length(offset) < radius_ - (radius_ - clearance_) / 32;
            };
            if (is_blocked(end) || !is_blocked(t)) return;
            double clear = end;
            for (int halving = 0; halving < 52; ++halving) {
                const double middle = (t + clear) / 2;
                (is_blocked(middle) ? t : clear) = middle;
            }
            t = clear;
        }
    }

    const Space& space_;
    const EdgeIndex& edges_;
    Point goal_;
    double radius_, clearance_;
    double best_distance_;
    const std::function<bool(Point)>* is_wanted_;
    std::optional<Point> best_;
};

}  // namespace

std::optional<Point> Space::nearest_fit(Point point, double radius, double reach) const {
    if (fits(point, radius)) return point;
    return Rescuer(*this, point, radius, reach, nullptr).run();
}

std::optional<Point> Space::nearest_fit(Point point, double radius, const std::function<bool(Point)>& is_wanted) const {
    if (fits(point, radius) && is_wanted(point)) return point;
    return Rescuer(*this, point, radius, EdgeIndex::endless, &is_wanted).run();
}

}  // namespace splinebake::runtime
