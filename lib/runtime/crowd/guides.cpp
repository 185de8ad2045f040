#include "guides.hpp"

#include <tuple>

namespace splinebake::runtime::crowd {
namespace {

/// Others push an agent off its leg, so each takes its turn to look again.
constexpr std::uint64_t frames_between_looks = 16;
/// A search starts afresh when its goal moves. So agents that are far off make do with where it was a few frames ago,
/// if it has since moved by no more than this share of their distance.
constexpr std::uint64_t frames_between_goals = 32;
constexpr double goal_leeway = 0.125;
/// For fewer agents with one goal, a search towards each is quicker than one that spreads from the goal.
constexpr std::size_t fewest_to_share = 3;

bool is_outdated(const Guide& guide, const Agent& agent, bool has_turn) {
    if (guide.radius != agent.radius) return true;
    // The way is that of a smaller circle, so the agent may not get quite to its corner.
    if (!guide.is_last_leg && dot(guide.corner - agent.position, guide.direction) <= agent.radius / 4) return true;
    const Point goal_shift = agent.goal - guide.goal, shift = agent.position - guide.start;
    if (has_turn) return !(goal_shift == Point{}) || length(shift) > agent.radius / 4;
    const double leeway = 4 * agent.radius + length(guide.corner - guide.start) / 4;
    return std::abs(cross(shift, guide.direction)) > leeway || dot(shift, guide.direction) < -leeway ||
           length(goal_shift) > leeway + guide.cost_beyond / 4;
}

}  // namespace

sb_status Guides::update(std::span<const Agent> agents) noexcept {
    const auto renew_all = [&] {
        list_due(agents);
        for (std::size_t first = 0, end = 0; first < due_.size(); first = end) {
            while (end < due_.size() && due_[end].shares_way_with(due_[first])) ++end;
            for (const Due& due : std::span(due_).subspan(first, end - first)) {
                Guide& guide = guides_[due.agent];
                guide.is_shared = end - first >= fewest_to_share || (guide.is_shared && guide.goal == due.goal());
                renew(agents[due.agent], due, guide);
            }
        }
        door_version_ = spaces_.home().doors().version();
        return true;
    };
    return pathfinder_.guarded<bool>(true, renew_all).status;
}

/// Those that can share a search come together.
void Guides::list_due(std::span<const Agent> agents) {
    const bool has_door_moved = door_version_ != spaces_.home().doors().version();
    guides_.resize(agents.size());
    due_.reserve(guides_.capacity());
    due_.clear();
    ++frame_;
    double radius = -1, size = 0;
    for (std::uint32_t index = 0; index < agents.size(); ++index) {
        const Agent& agent = agents[index];
        Guide& guide = guides_[index];
        if (frame_ % frames_between_goals == 0 || guide.radius < 0) guide.recent_goal = agent.goal;
        if (!has_door_moved && !is_outdated(guide, agent, (frame_ + index) % frames_between_looks == 0)) {
            if (guide.sees_goal) guide.corner = agent.goal;
            continue;
        }
        if (agent.radius != radius) size = pathfinder_.size_class(radius = agent.radius);
        const bool is_far = length(agent.goal - guide.recent_goal) < goal_leeway * length(agent.goal - agent.position);
        const Point goal = is_far ? guide.recent_goal : agent.goal;
        due_.push_back({goal.x, goal.y, size, index});
    }
    // Only agents that differ need sorting, and this sort is a fraction of the size of std::sort in WebAssembly.
    const auto is_before = [](const Due& a, const Due& b) {
        return std::tie(a.goal_x, a.goal_y, a.size, a.agent) < std::tie(b.goal_x, b.goal_y, b.size, b.agent);
    };
    if (!std::is_sorted(due_.begin(), due_.end(), is_before))
        std::partial_sort(due_.begin(), due_.end(), due_.end(), is_before);
}

void Guides::renew(const Agent& agent, const Due& due, Guide& guide) {
    const Point from = agent.position, goal = due.goal();
    navigation::Pathfinder::Heading way = heading(from, goal, due.size, guide.is_shared);
    guide.sees_goal = way.found && way.is_last_leg && !way.moved_to && goal == agent.goal;
    if (const std::optional<Point> end = way.found ? std::nullopt : pathfinder_.closest(from, goal, due.size))
        way = heading(from, *end, due.size, guide.is_shared);
    guide.start = from;
    guide.goal = goal;
    guide.radius = agent.radius;
    guide.corner = guide.sees_goal ? agent.goal : way.found ? way.corner : from;
    guide.direction = way.direction;

    guide.is_last_leg = way.is_last_leg || !way.found;
    guide.rate = spaces_.zones.rate_at(from);
    guide.cost_beyond = way.cost - guide.rate * length(guide.corner - from);
    if (guide.is_last_leg && std::abs(guide.cost_beyond) < 1e-6 * way.cost) guide.cost_beyond = 0;
}

navigation::Pathfinder::Heading Guides::heading(Point from, Point to, double size, bool is_shared) {
    if (is_shared) return pathfinder_.heading(from, to, size);
    const sb_path path = pathfinder_.path(from, to, size);
    if (!path.found) return {};
    const std::span points(path.points, path.point_count);
    return {{true, path.moved_from, path.moved_to, unit(points[1] - points[0]), path.length},
            points[1],
            points.size() == 2,
            spaces_.zones.cost(points)};
}

}  // namespace splinebake::runtime::crowd
