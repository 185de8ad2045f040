#include "space.hpp"

namespace splinebake::runtime {
namespace {

/// cos(178 degrees): two contacts this far apart are opposite.
constexpr double opposite_alignment = -0.9993908270190958;
/// Metres. Growing ends when it gains less than this.
constexpr double finest_growth = 1e-7;
constexpr int most_growth_steps = 20'000;

/// The narrowest wedge that holds the directions from a centre to its contacts. The centre is in their convex hull
/// when no wedge under half a turn does, whatever the order in which they come.
class Wedge {
public:
    void add(Point direction) {
        if (direction == Point{}) is_closed_ = true;
        if (first_ == Point{}) first_ = last_ = direction;
        const bool is_past_first = cross(first_, direction) >= 0;
        const bool is_before_last = cross(direction, last_) >= 0;
        if (dot(first_, direction) <= opposite_alignment || dot(last_, direction) <= opposite_alignment)
            is_closed_ = true;
        // Within a wedge of no width, rounding can put a direction on the wrong side of both.
        if (!is_past_first && !is_before_last && dot(first_ + last_, direction) < 0) is_closed_ = true;
        if (is_past_first && !is_before_last) last_ = direction;
        if (is_before_last && !is_past_first) first_ = direction;
    }

    bool is_closed() const { return is_closed_; }
    /// Away from all contacts.
    Point escape() const { return unit(first_ + last_) * -1; }

private:
    Point first_{}, last_{};
    bool is_closed_ = false;
};

/// Calls visit(point, direction) for each place within `reach` where the walls come nearest to `centre`.
template <class Visit>
void for_each_contact(const EdgeIndex& edges, Point centre, double reach, double tolerance, Visit visit) {
    edges.for_each_in(Bounds{centre, centre}.grown(reach), [&](EdgeIndex::Id id) {
        const Edge edge = edges.edge(id);
        const double share = edge.share(centre);
        const Edge before = edges.edge(edges.previous(id));
        if (share >= 1 || (share <= 0 && before.share(centre) < 1)) return;
        const Point point = edge.nearest_to(centre);
        const double distance = length(point - centre);
        if (distance > reach) return;
        const Point outwards = share > 0 ? edge.normal() : unit(edge.normal() + before.normal());
        if (distance <= tolerance)
            visit(point, outwards * -1);
        else if (dot(centre - point, outwards) > 0)
            visit(point, unit(point - centre));
    });
}

}  // namespace

sb_stuck Space::stuck(Point point, double reach, std::span<const Point> given, std::span<Point> contacts) const {
    Wedge wedge;
    std::size_t count = 0;
    for_each_contact(edges_, point, reach + tolerance_, tolerance_, [&](Point contact, Point direction) {
        if (count < contacts.size()) contacts[count] = contact;
        ++count;
        wedge.add(direction);
    });
    for (const Point contact : given) wedge.add(unit(contact - point));
    return {wedge.is_closed(), count};
}

sb_grow Space::grow(Point point, double max_radius) const {
    const auto clearance = [&](Point place) {
        return std::min(max_radius, edges_.nearest(place, max_radius).distance);
    };
    sb_grow ball{point, clearance(point)};
    // Steepest ascent. Walls within `slop` count as touching, and a step is too short to reach any other.
    double slop = EdgeIndex::endless;
    for (int step = 0; step < most_growth_steps && ball.radius < max_radius && slop >= finest_growth; ++step) {
        slop = std::min(slop, std::max(ball.radius / 8, 16 * finest_growth));
        Wedge wedge;
        for_each_contact(edges_, ball.position, ball.radius + slop, tolerance_,
                         [&](Point, Point direction) { wedge.add(direction); });
        const Point next = ball.position + wedge.escape() * (slop / 2);
        const double radius = wedge.is_closed() ? 0 : clearance(next);
        const bool has_grown = radius > ball.radius && is_free(next);
        if (has_grown) ball = {next, radius};
        slop *= has_grown ? 2 : 0.25;
    }
    if (ball.radius < max_radius) return ball;
    // The last steps overshoot, so the ball settles back against the walls that pushed it.
    const Point back =
        ball.position + unit(point - ball.position) * std::min(length(point - ball.position), max_radius / 4);
    ball.position = nearest_fit(back, max_radius, max_radius / 4).value_or(ball.position);
    return ball;
}

}  // namespace splinebake::runtime
