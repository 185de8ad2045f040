#include "navigation/tangent_graph.hpp"

#include <queue>

#include "geometry/trig.hpp"

namespace splinebake::test {
namespace {

constexpr double slack_angle = 1e-7;
/// Metres. A circle that `rescue` puts in a corner may be nearly this far into the walls.
constexpr double slack_radius = 5e-11;

Vec2 as_vector(runtime::Point p) { return {p.x, p.y}; }
double heading_of(Vec2 v) { return std::atan2(v.y, v.x); }
double within_half_turn(double angle) { return std::remainder(angle, 2 * pi); }

}  // namespace

TangentGraph::TangentGraph(runtime::World world, const std::vector<runtime::Loop>& loops, double radius)
    : world_(std::move(world)), radius_(std::max(radius - slack_radius, 0.0)) {
    for (const runtime::Loop& loop : loops) {
        for (std::size_t i = 0; i < loop.size(); ++i) {
            const Vec2 centre = as_vector(loop[i]);
            const Vec2 in = centre - as_vector(loop[(i + loop.size() - 1) % loop.size()]);
            const Vec2 out = as_vector(loop[(i + 1) % loop.size()]) - centre;
            if (cross(in, out) <= 0) continue;
            const double turn = std::atan2(cross(in, out), dot(in, out));
            Circle circle{loop[i], 1, heading_of(in) - pi / 2 + turn / 2, turn};
            for (const runtime::Loop& other : loops) {
                for (std::size_t j = 0; j < other.size() && radius > 0; ++j) {
                    const Vec2 a = as_vector(other[j]), b = as_vector(other[(j + 1) % other.size()]);
                    for (const Vec2 near : {a, nearest_on_segment(centre, a, b)}) {
                        if (length(near - centre) > 1e-12 && length(near - centre) < 2 * radius_)
                            circle.blocked.push_back(within_half_turn(heading_of(near - centre) - circle.middle));
                    }
                }
            }
            std::erase_if(circle.blocked, [&](double angle) { return std::abs(angle) > turn / 2 + slack_angle; });
            for (const double hand : {1, -1}) {
                circle.hand = hand;
                circles_.push_back(circle);
                add_lines(circles_, circles_.size() - 1, lines_);
            }
        }
    }
}

/// Both ways between a circle and each before it.
void TangentGraph::add_lines(const std::vector<Circle>& circles, std::size_t from, std::vector<Line>& lines) const {
    const auto add = [&](std::size_t first, std::size_t second) {
        const Circle &a = circles[first], &b = circles[second];
        const Vec2 apart = as_vector(b.centre) - as_vector(a.centre);
        const double shift = (b.hand - a.hand) * radius_, size = length(apart);
        if (size < std::abs(shift) || (size == 0 && a.hand * b.hand != 0)) return;
        const double heading = heading_of(apart) - (size == 0 ? 0 : std::asin(std::clamp(shift / size, -1.0, 1.0)));
        const auto angle_on = [&](const Circle& c) { return within_half_turn(heading - c.hand * pi / 2 - c.middle); };
        const auto faces = [&](const Circle& c) { return c.hand == 0 || std::abs(angle_on(c)) < c.span / 2 + 1e-4; };
        if (!faces(a) || !faces(b)) return;
        const auto touch = [&](const Circle& c) {
            return runtime::Point{c.centre.x + c.hand * radius_ * std::sin(heading),
                                  c.centre.y - c.hand * radius_ * std::cos(heading)};
        };
        const runtime::Point start = touch(a), end = touch(b);
        if (world_.sweep(start, end, radius_).value.hit || world_.rescue(start, radius_).value.distance > 0) return;
        lines.push_back({first, second, angle_on(a), angle_on(b), length(as_vector(end) - as_vector(start))});
    };
    for (std::size_t other = 0; other < from; ++other) {
        add(from, other);
        add(other, from);
    }
}

double TangentGraph::distance(runtime::Point from, runtime::Point to) const {
    std::vector<Circle> circles = circles_;
    std::vector<Line> lines = lines_;
    for (const runtime::Point end : {from, to}) {
        circles.push_back({end});
        add_lines(circles, circles.size() - 1, lines);
    }
    std::vector<std::vector<std::size_t>> leaving(circles.size());
    for (std::size_t line = 0; line < lines.size(); ++line) leaving[lines[line].from].push_back(line);

    std::priority_queue<std::pair<double, std::size_t>> pending;
    for (const std::size_t line : leaving[circles.size() - 2]) pending.emplace(-lines[line].length, line);
    std::vector<bool> is_done(lines.size());
    while (!pending.empty()) {
        const auto [negated, index] = pending.top();
        pending.pop();
        const Line& in = lines[index];
        if (in.to == circles.size() - 1) return -negated;
        if (is_done[index]) continue;
        is_done[index] = true;
        const Circle& circle = circles[in.to];
        for (const std::size_t next : leaving[in.to]) {
            const double low = std::min(in.to_angle, lines[next].from_angle);
            const double high = std::max(in.to_angle, lines[next].from_angle);
            const auto is_on_arc = [&](double angle) { return angle >= low && angle <= high; };
            if (std::none_of(circle.blocked.begin(), circle.blocked.end(), is_on_arc))
                pending.emplace(negated - radius_ * (high - low) - lines[next].length, next);
        }
    }
    return std::numeric_limits<double>::infinity();
}

}  // namespace splinebake::test
