#include "exact.hpp"
#include "space.hpp"

namespace splinebake::runtime {
namespace {

constexpr int most_bounces = 2048;
/// Bounces in a row that get nowhere. A ball needs 60 to turn round in a wedge of three degrees; after that it is in
/// a pipe of its own width, and slides.
constexpr int most_idle_bounces = 64;
/// Slides in a row that get nowhere: it is in a corner.
constexpr int most_idle_slides = 4;

/// Metres. A shorter way between two bounces gets nowhere, if it is also a tiny share of the step.
constexpr double idle_distance = 0.004;

/// A circle hits what it would sink into by more than `slack`, and stops `skin` short of it.
struct Circle {
    double radius, skin, slack;

    double padded() const { return radius + skin; }
};

/// When, as a share of the step, a circle meets the side of an edge. One that is already too close hits only by
/// getting closer, so a ball can leave a wall or roll along it.
std::optional<double> meet_side(const Edge& edge, Point from, Point step, const Circle& circle) {
    const Point along = edge.to - edge.from;
    const double approach = cross(along, step);
    if (approach <= 0) return std::nullopt;
    const double start = dot(from - edge.from, along);
    const double pace = dot(step, along);
    const double end = dot(along, along);
    double enter = 0;
    double leave = 1;
    if (pace != 0) {
        enter = std::max(0.0, ((pace > 0 ? 0 : end) - start) / pace);
        leave = std::min(1.0, ((pace > 0 ? end : 0) - start) / pace);
    }
    if (enter > leave || (pace == 0 && (start < 0 || start > end))) return std::nullopt;
    // Heights over the edge, times its length.
    const double size = std::sqrt(end);
    const double height = cross(from - edge.from, along);
    const double first = height - approach * enter;
    const double last = height - approach * leave;
    if (first < -circle.slack * size || last >= std::min(circle.radius * size, first) - circle.slack * size)
        return std::nullopt;
    return std::max(enter, (height - circle.padded() * size) / approach);
}

/// Likewise for a vertex. `size` is the length of the step.
std::optional<double> meet_vertex(Point vertex, Point from, Point direction, double size, const Circle& circle) {
    const Point offset = vertex - from;
    const double ahead = dot(offset, direction);
    const double aside = cross(offset, direction);
    if (ahead <= 0 || std::abs(aside) >= circle.radius) return std::nullopt;
    const double closest = length({aside, std::max(0.0, ahead - size)});
    if (closest >= std::min(circle.radius, length(offset)) - circle.slack) return std::nullopt;
    return std::max(0.0, ahead - std::sqrt(circle.padded() * circle.padded() - aside * aside)) / size;
}

}  // namespace

sb_sweep Space::sweep_circle(Point from, Point step, double radius, double skin) const {
    const Circle circle{radius, skin, tolerance_ / 8};
    sb_sweep result{false, 1, from + step, {}};
    const double size = length(step);
    if (size == 0 || is_surely_clear(Bounds::around(from, from + step).grown(radius))) return result;
    const Point direction = step * (1 / size);
    double limit = 1;
    edges_.search(StepCost(from, step, circle.padded()), limit, [&](EdgeIndex::Id id) {
        const Edge edge = edges_.edge(id);
        if (const auto t = meet_side(edge, from, step, circle); t && *t <= limit) {
            result = {true, limit = *t, from + step * *t, edge.normal()};
        }
        if (const auto t = meet_vertex(edge.from, from, direction, size, circle); t && *t < limit) {
            const Point normal = unit(from + step * *t - edge.from);
            result = {true, limit = *t, from + step * *t, normal == Point{} ? edge.normal() : normal};
        }
    });
    return result;
}

bool Space::is_in_tight_gap(Point point, double radius) const {
    const double slack = radius - squeezed(radius);
    const EdgeIndex::Nearest one = edges_.nearest(point, radius + slack);
    if (slack == 0 || one.distance > radius + slack || one.distance < radius - 2 * slack) return false;
    const Point away = unit(point - one.point);
    const EdgeIndex::Nearest other = edges_.nearest(point + away * (8 * slack), radius);
    return other.distance < radius && dot(unit(other.point - point), away) > 1 - 16 * slack / radius;
}

sb_sweep Space::sweep_through(Point from, Point step, double& radius, double full_radius, double skin) const {
    const sb_sweep hit = sweep_circle(from, step, radius, skin);
    const bool grazes = hit.hit && -dot(hit.normal, step) < length(step) / 8;
    if (!grazes || radius < full_radius || !is_in_tight_gap(hit.position, radius)) return hit;
    radius = squeezed(radius);
    sb_sweep next = sweep_circle(from, step, radius, skin);
    if (next.hit && is_in_tight_gap(next.position, radius)) {
        radius = full_radius;
        return hit;
    }
    // What it then runs into stops it at its full size.
    if (const double approach = -dot(next.normal, step); next.hit && approach >= length(step) / 8) {
        next.t = std::max(hit.t, next.t - (full_radius - radius) / approach);
        next.position = from + step * next.t;
    }
    return next;
}

sb_sweep Space::sweep_point(Point from, Point to) const {
    sb_sweep result{false, 1, to, {}};
    if (is_surely_clear(Bounds::around(from, to))) return result;
    const Point step = to - from;
    // A point is behind a pointed vertex if it is behind both edges, and behind a hollow one if behind either.
    const auto is_behind = [&](EdgeIndex::Id arriving, Point point) {
        const Edge in = edges_.edge(arriving), out = edges_.edge(edges_.next(arriving));
        const int count = (side_of(in.from, in.to, point) > 0 ? 1 : 0) + (side_of(out.from, out.to, point) > 0 ? 1 : 0);
        return count > (side_of(in.from, in.to, out.to) < 0 ? 0 : 1);
    };
    // Where a door touches a wall at one point, that has free space on several sides, and only the way's own counts.
    const auto enters_at_vertex = [&](EdgeIndex::Id arriving) {
        const Point vertex = edges_.edge(arriving).to;
        if (!(vertex == from)) return is_behind(arriving, to) && !is_behind(arriving, from);
        bool enters = true;
        edges_.for_each_in({from, from}, [&](EdgeIndex::Id id) {
            if (edges_.edge(id).to == from && !is_behind(id, to)) enters = false;
        });
        return enters;
    };
    double limit = 1;
    edges_.search(StepCost(from, step, tolerance_ + 1e-13 * length(from)), limit, [&](EdgeIndex::Id id) {
        const auto [a, b] = edges_.edge(id);
        const int a_side = side_of(from, to, a);
        if (a_side < 0) return;
        const int b_side = side_of(from, to, b);
        if (b_side > 0 || side_of(a, b, from) > 0 || side_of(a, b, to) <= 0) return;
        if (a_side == 0 && !enters_at_vertex(edges_.previous(id))) return;
        if (b_side == 0 && !enters_at_vertex(id)) return;
        const double approach = cross(b - a, step);
        const double t = approach > 0 ? std::clamp(cross(from - a, b - a) / approach, 0.0, 1.0) : 0;
        if (t <= limit) result = {true, limit = t, from + step * t, Edge{a, b}.normal()};
    });
    return result;
}

bool Space::leaves_wall(Point from, Point to) const {
    bool leaves = false;
    edges_.for_each_in(Bounds::around(from, to), [&](EdgeIndex::Id id) {
        const auto [a, b] = edges_.edge(id);
        leaves =
            leaves || (side_of(from, to, a) * side_of(from, to, b) <= 0 && side_of(a, b, from) * side_of(a, b, to) < 0);
    });
    return leaves;
}

sb_sweep Space::sweep(Point from, Point to, double radius) const {
    if (!is_free(from)) {
        const EdgeIndex::Nearest wall = edges_.nearest(from);
        // A point that the last sweep left on a wall can be behind it by a rounding error.
        if (wall.distance > tolerance_) return {true, 0, from, unit(wall.point - from)};
        if (radius <= tolerance_) from = nearest_fit(from, 0).value_or(from);
    }
    sb_sweep result = radius <= tolerance_ ? sweep_point(from, to) : sweep_through(from, to - from, radius, radius, 0);
    if (!result.hit) result.position = to;
    return result;
}

sb_move Space::move(Point from, Point step, double radius, double restitution) const {
    // A point is given a size, so that it is never on a wall, where rounding could put it behind.
    radius = std::max(radius, 2 * tolerance_);
    const double full_radius = radius;
    sb_move result{from, step, 0, false};
    double share_left = 1;
    for (int idle = 0;; ++result.bounces) {
        const sb_sweep hit =
            sweep_through(result.position, result.velocity * share_left, radius, full_radius, tolerance_);
        const double travelled = length(hit.position - result.position);
        result.position = hit.position;
        if (!hit.hit) return result;
        share_left *= 1 - hit.t;
        idle = hit.t > 1e-4 || travelled > idle_distance ? 0 : idle + 1;
        const int patience = restitution > 0 ? most_idle_bounces : 0;
        result.cut_short = result.bounces == most_bounces;
        if (result.cut_short || idle > patience + most_idle_slides) return result;
        const double rebound = idle > patience ? 1 : 1 + restitution;
        result.velocity = result.velocity - hit.normal * (rebound * std::min(0.0, dot(result.velocity, hit.normal)));
        // A slide that has turned against its own step would only rattle in the corner.
        if (restitution == 0 && dot(result.velocity, step) < 0) return {result.position, {}, result.bounces + 1, false};
    }
}

}  // namespace splinebake::runtime
