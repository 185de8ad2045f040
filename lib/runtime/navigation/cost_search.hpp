#pragma once

#include "roadmap.hpp"

namespace splinebake::runtime::navigation {

/// An A* search of a roadmap from a goal, which turns towards each place that it is asked about and keeps what it
/// knows.
class CostSearch {
public:
    /// The rest of a way to the goal.
    struct Way {
        double cost = EdgeIndex::endless, length = 0;
        Index next = none;  ///< A node, or none for the goal.
    };

    void start(Roadmap& map, Point goal);
    /// The cheapest way, if that costs less than `limit`. The roadmap must be as it was at the start.
    std::optional<Way> way_from(Roadmap& map, Point point, double limit);
    Index after(Index node) const { return ways_[node].next; }

private:
    struct Bid {
        double bound;
        Index node;

        bool operator<(const Bid& other) const {
            return bound != other.bound ? bound > other.bound : node > other.node;
        }
    };

    enum State : std::uint8_t { unreached, open, settled };

    void reach(Index node, const Way& way);
    void bid(const Roadmap& map, Index node, Point towards, double limit);
    void settle(Roadmap& map, Index node, Point towards, double limit);

    Point goal_{};
    std::vector<Way> ways_;
    std::vector<State> states_;
    std::vector<Index> open_;  ///< Some may have been settled since.
    // Of the place that is being asked about.
    std::vector<Bid> bids_;
    std::vector<bool> is_in_view_;
};

}  // namespace splinebake::runtime::navigation
