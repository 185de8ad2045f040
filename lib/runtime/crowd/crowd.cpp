// Agents move one at a time, those nearest their goal first. Each walks until it leans on those ahead of it, and then
// works its way round them. None leans harder for being leant on, so no pressure builds up to squash a crowd or to
// wedge it in a doorway. One that gets no further gives up, and stands until there is room again.
#include "splinebake/crowd.hpp"

#include "../navigation/sampler.hpp"
#include "guides.hpp"
#include "limits.hpp"
#include "neighbours.hpp"

namespace splinebake::runtime {
namespace {

using crowd::Limit;
using crowd::Limits;

/// Shares of the distance at which two agents touch: how far one walks into another that it must give way to, and how
/// far it goes into any unless it barges.
constexpr double lean = 0.06, deepest_overlap = 0.14;
/// The shares of an overlap by which an agent is pushed, by one that it must give way to and by any other.
constexpr double push_from_ahead = 0.5, push_from_behind = 0.35;
/// An agent that gets no nearer tries sideways for three times as far as it has still to go, but within so many of its
/// radii.
constexpr double least_patience = 20, most_patience = 240;
/// It then takes ever less notice of small steps, until it needs this share of its radius.
constexpr double settled_share = 0.4;
/// In a heap, an agent heeds no more than so many.
constexpr int most_overlaps = 16;

}  // namespace

class Crowd::State {
public:
    explicit State(const World& world) : spaces_(world.spaces_), guides_(spaces_) {}

    sb_status step(std::span<Agent> agents, double seconds) {
        if (const sb_status status = guides_.update(agents); status != SB_OK) return status;
        agents_ = agents;
        memories_.resize(agents.size());
        rank_agents();
        if (door_version_ != spaces_->solid().doors().version()) notice_doors();
        double widest = 0, fastest = 0;
        for (const Agent& agent : agents) {
            widest = std::max(widest, agent.radius);
            fastest = std::max(fastest, agent.speed);
        }
        neighbours_.fill(agents, order_, 2 * (widest + fastest * seconds));
        for (std::uint32_t rank = 0; rank < order_.size(); ++rank) move(rank, seconds);
        return SB_OK;
    }

private:
    struct Ranked {
        double cost;
        std::uint32_t agent;
    };
    struct Memory {
        Point clear_centre{};  ///< Of a circle that holds no wall.
        double clear_radius = 0;
        Point place{}, goal{};            ///< If the game has changed either, it starts afresh.
        double cost = 0, least_cost = 0;  ///< Of its way, and the least that it has had to that goal.
        double wasted = 0;                ///< Metres that it could have walked since then.
        double drift = 0;                 ///< Its recent steps to the left, as a share of a whole one.
    };
    struct Surroundings {
        Limits for_walking, for_all;
        Point push{};
        Point shove{};                ///< Out of those that it must give way to, and that have barged into it.
        bool is_led = false;          ///< One that it must give way to is near.
        bool meets_stranger = false;  ///< One with another goal is in its way.
    };

    void rank_agents() {
        order_.resize(agents_.size());
        for (std::uint32_t agent = 0; agent < order_.size(); ++agent)
            order_[agent] = {guides_[agent].cost_from(agents_[agent].position), agent};
        std::sort(order_.begin(), order_.end(), [](const Ranked& a, const Ranked& b) {
            return a.cost != b.cost ? a.cost < b.cost : a.agent < b.agent;
        });
    }

    /// Those whose ways are as long as before stay at rest.
    void notice_doors() {
        door_version_ = spaces_->solid().doors().version();
        for (const Ranked& each : order_) {
            Memory& memory = memories_[each.agent];
            memory.clear_radius = 0;
            if (std::abs(each.cost - memory.cost) > agents_[each.agent].radius) memory.least_cost = EdgeIndex::endless;
        }
    }

    void move(std::uint32_t rank, double seconds) {
        const std::uint32_t index = order_[rank].agent;
        Agent& agent = agents_[index];
        const crowd::Guide& guide = guides_[index];
        const double stride = agent.speed * seconds;
        const Point ahead = guide.corner - agent.position;
        Point wanted = ahead;
        if (const double distance = length(ahead);
            distance > (guide.is_last_leg ? stride : std::max(stride, agent.radius / 4)))
            wanted = ahead * (stride / distance);
        else if (!guide.is_last_leg)
            wanted = guide.direction * stride;

        Memory& memory = memories_[index];
        const double weariness = note_progress(agent, order_[rank].cost, stride, memory);
        Surroundings near;
        const bool is_near_wall = look_for_wall(agent, stride, memory, near);
        if (agent.radius > 0) look_for_agents(rank, wanted, stride, near);
        // All keep to the right, so that two who meet head on get past each other.
        if (near.meets_stranger) wanted = (wanted + turned_right(wanted)) * 0.7;
        const Point walked = walk(agent, wanted, stride, weariness < 1, near, memory);
        // The first in a doorway barges through those who have wedged it there, and they pass that on.
        const bool is_free_to_walk = dot(walked, wanted) > 0.25 * stride * stride;
        const bool is_shoved = !(near.shove == Point{});
        const bool barges = is_shoved || (is_free_to_walk && !near.is_led && weariness > 0.25);
        if (barges) near.for_all.drop_followers();
        Point step = is_shoved ? near.shove : barges ? walked : walked + near.push;
        if (const double size = length(step); size > stride) step = step * (stride / size);
        step = crowd::nearest_step(step, stride, near.for_all.all());
        const double calm = barges ? 0 : std::clamp(4 * (weariness - (is_free_to_walk ? 1.5 : 1)), 0.0, 1.0);
        const double least = std::max(calm, 0.01) * std::min(settled_share * agent.radius, 0.6 * stride);
        if (length(step) < least && !(step == ahead)) step = {};

        const Point end = is_near_wall ? slide(agent, step, near) : agent.position + step;
        agent.velocity = seconds > 0 ? (end - agent.position) * (1 / seconds) : Point{};
        agent.position = memory.place = end;
        neighbours_.move(rank, end);
    }

    /// Along a wall, but only until that turns it into another agent.
    Point slide(const Agent& agent, Point step, const Surroundings& near) const {
        const auto moved = [&](Point by) {
            return spaces_->move(agent.position, agent.position + by, agent.radius, 0)
                .value_or(sb_move{agent.position})
                .position;
        };
        const Point end = moved(step);
        double share = 1;
        for (const Limit& limit : near.for_all.all()) {
            const double gone = dot(end - agent.position, limit.direction);
            if (limit.source != Limit::wall && gone < limit.least - 1e-4 * agent.radius)
                share = std::min(share, limit.least / gone);
        }
        return share < 1 ? moved(step * share) : end;
    }

    /// Returns how much of its patience it has used.
    static double note_progress(const Agent& agent, double cost, double stride, Memory& memory) {
        const double longest = std::clamp(3 * cost, least_patience * agent.radius, most_patience * agent.radius);
        if (cost < memory.least_cost - agent.radius || length(agent.position - memory.place) > agent.radius ||
            length(agent.goal - memory.goal) > agent.radius) {
            memory.goal = agent.goal;
            memory.least_cost = cost;
            memory.wasted = 0;
        }
        memory.cost = cost;
        memory.wasted += stride;
        return longest > 0 ? memory.wasted / longest : 0;
    }

    /// The share of a few places in a direction that no agent takes, and no wall cuts off.
    double room_towards(const Agent& agent, Point direction) const {
        double room = 0;
        for (const double radii : {4.0, 10.0, 25.0}) {
            const Point place = agent.position + direction * (radii * agent.radius);
            if (!spaces_->solid().is_free(place)) break;
            room += neighbours_.is_taken(place) ? 0 : 1.0 / 3;
        }
        return room;
    }

    /// One that is held up steps aside: towards room, or else the way that it last got along.
    Point walk(const Agent& agent, Point wanted, double stride, bool is_eager, const Surroundings& near,
               Memory& memory) const {
        const Point straight = crowd::nearest_step(wanted, stride, near.for_walking.all());
        const double squared = dot(wanted, wanted);
        if (!is_eager || !near.is_led || dot(straight, wanted) >= 0.5 * squared) return straight;
        const Point ahead = unit(wanted), left = turned_left(ahead);
        const double room = room_towards(agent, ahead * 0.3 + left) - room_towards(agent, ahead * 0.3 - left);
        const double side = memory.drift + 0.25 * cross(wanted, straight) / squared + 2 * room > 0 ? 1 : -1;
        const Point step =
            crowd::nearest_step(wanted * 0.2 + turned_left(wanted) * (0.97 * side), stride, near.for_walking.all());
        memory.drift += (cross(wanted, step) / squared - 0.1 * side - memory.drift) / 4;
        return step;
    }

    /// Whether a step could meet one.
    bool look_for_wall(const Agent& agent, double stride, Memory& memory, Surroundings& near) const {
        const Space& solid = spaces_->solid();
        const double reach = agent.radius + stride + 4 * solid.tolerance();
        if (length(agent.position - memory.clear_centre) + reach < memory.clear_radius) return false;
        if (!solid.is_free(agent.position)) return true;
        const EdgeIndex::Nearest wall = solid.edges().nearest(agent.position, 16 * reach);
        memory.clear_centre = agent.position;
        memory.clear_radius = std::min(wall.distance, 16 * reach);
        if (wall.distance > reach) return false;
        // A little slack lets it into a gap of just its own width.
        const double gap = wall.distance - solid.squeezed(agent.radius);
        const Limit limit{unit(agent.position - wall.point), std::min(-gap, 0.0), Limit::wall};
        near.for_walking.add(limit);
        near.for_all.add(limit);
        return true;
    }

    void look_for_agents(std::uint32_t rank, Point wanted, double stride, Surroundings& near) const {
        const std::uint32_t index = order_[rank].agent;
        const Agent agent = agents_[index];
        int overlaps = 0;
        neighbours_.for_each_near(agent.position, [&](const crowd::Neighbours::Entry& other) {
            const Point apart = agent.position - other.position;
            const double touch = agent.radius + other.radius, squared = dot(apart, apart);
            if (squared >= (touch + stride) * (touch + stride) || other.rank == rank) return true;
            const double distance = std::sqrt(squared), depth = touch - distance;
            const Point away = distance > 1e-9 * touch ? apart * (1 / distance) : way_out_of_heap(index);
            const bool is_stranger = !(agents_[other.agent].goal == agent.goal);
            // Of strangers the one with further to go comes first, or those that have arrived would be a wall.
            const bool gives_way = (other.rank < rank) != is_stranger;
            const Limit::Source source = gives_way ? Limit::leader : Limit::follower;
            if (gives_way) near.for_walking.add({away, std::min(depth - lean * touch, 0.0), source});
            // One that is in a heap has to go through others to get out.
            if (depth < 2 * deepest_overlap * touch)
                near.for_all.add({away, std::min(depth - deepest_overlap * touch, 0.0), source});
            near.is_led = near.is_led || gives_way;
            if (gives_way && depth > 1.1 * deepest_overlap * touch)
                near.shove = near.shove + away * (depth - deepest_overlap * touch);
            if (depth <= 0) return true;
            near.push = near.push + away * (depth * (gives_way ? push_from_ahead : push_from_behind));
            near.meets_stranger = near.meets_stranger || (is_stranger && dot(away, wanted) < -0.7 * stride);
            return ++overlaps < most_overlaps;
        });
    }

    static Point way_out_of_heap(std::uint32_t index) {
        navigation::Dice dice(index);
        const double x = dice.share() - 0.5;
        return unit({x, dice.share() - 0.5});
    }

    std::shared_ptr<const Spaces> spaces_;
    crowd::Guides guides_;
    crowd::Neighbours neighbours_;
    std::span<Agent> agents_;
    std::vector<Ranked> order_;
    std::vector<Memory> memories_;
    std::uint64_t door_version_ = 0;
};

Crowd::Crowd(const World& world) : state_(std::make_unique<State>(world)) {}
Crowd::Crowd(Crowd&&) noexcept = default;
Crowd& Crowd::operator=(Crowd&&) noexcept = default;
Crowd::~Crowd() = default;

sb_status Crowd::step(std::span<Agent> agents, double seconds) noexcept {
    const auto is_sound = [&](const Agent& agent) {
        return are_valid(agent.position, agent.goal, agent.radius, agent.speed, agent.speed * seconds);
    };
    if (!is_valid(seconds) || agents.size() > 0x3fffffff || !std::all_of(agents.begin(), agents.end(), is_sound))
        return SB_INVALID_ARGUMENT;
    try {
        return state_->step(agents, seconds);
    } catch (...) {
        return SB_OUT_OF_MEMORY;
    }
}

}  // namespace splinebake::runtime
