#pragma once

#include "../navigation/pathfinder.hpp"
#include "splinebake/crowd.hpp"

namespace splinebake::runtime::crowd {

/// The first leg of an agent's way. It is found again when the agent has passed it, and now and then besides.
struct Guide {
    Point start{}, goal{};  ///< Of the way that was found.
    Point recent_goal{};    ///< The agent's, as it was in a frame that all agents have in common.
    double radius = -1;
    Point corner{}, direction{};
    double rate = 1, cost_beyond = 0;  ///< Of a metre of the leg, and of all that follows it.

    bool is_last_leg = false;
    bool sees_goal = false;  ///< So the leg can follow a goal that moves.
    bool is_shared = false;

    double cost_from(Point place) const { return cost_beyond + rate * length(corner - place); }
};

/// Keeps a guide for each agent of a crowd.
class Guides {
public:
    explicit Guides(const std::shared_ptr<const Spaces>& spaces) : spaces_(*spaces), pathfinder_(spaces) {}

    /// Needs valid agents.
    sb_status update(std::span<const Agent> agents) noexcept;
    const Guide& operator[](std::size_t agent) const { return guides_[agent]; }

private:
    struct Due {
        double goal_x, goal_y, size;
        std::uint32_t agent;

        Point goal() const { return {goal_x, goal_y}; }
        bool shares_way_with(const Due& other) const {
            return goal_x == other.goal_x && goal_y == other.goal_y && size == other.size;
        }
    };

    void list_due(std::span<const Agent> agents);
    void renew(const Agent& agent, const Due& due, Guide& guide);
    navigation::Pathfinder::Heading heading(Point from, Point to, double size, bool is_shared);

    const Spaces& spaces_;
    navigation::Pathfinder pathfinder_;
    std::vector<Guide> guides_;
    std::vector<Due> due_;
    std::uint64_t frame_ = 0, door_version_ = 0;
};

}  // namespace splinebake::runtime::crowd
