#pragma once

#include "funnel.hpp"

namespace splinebake::runtime::navigation {

/// Spreads funnels from a source through the mesh, one for each way round the obstacles that may be the shortest.
/// Of two funnels at a portal, one that is no shorter at either end is no shorter anywhere between, and is dropped.
class Wave {
public:
    struct Spot {
        Point point{};
        Place place;
    };

    /// An A* search. The leg's distance is endless if there is no way.
    Leg find_path(const Mesh& mesh, Radius radius, const Spot& from, const Spot& to);
    /// Starts a search that goes only as far as each way_to needs. The answers do not depend on their order.
    void spread_from(const Mesh& mesh, Radius radius, const Spot& source);
    /// After a patch of the mesh, forgets what the search did from when it first came near that, and keeps the rest.
    void spread_on_from(const Spot& source);
    /// The leg's turn lasts until the next call.
    Leg way_to(const Spot& spot);

    const Funnels& funnels() const { return funnels_; }

private:
    /// A funnel at a portal. Each side has two lists of them: those that leave its triangle, and those that enter.
    struct Front {
        Funnel funnel;
        Index list, next;
        Index beaten_by;
        double to_left, to_right;
    };
    struct Pending {
        double bound;  ///< No path by this front is shorter.
        Index front;

        bool operator<(const Pending& other) const {
            return bound != other.bound ? bound > other.bound : front < other.front;
        }
    };

    /// An expansion, with the numbers of fronts and turns before it.
    struct Step {
        Pending taken;
        Index fronts, turns;
    };

    static Index leaving(Index side) { return 2 * side; }
    static Index entering(Index side) { return 2 * side + 1; }

    void start(const Mesh& mesh, Radius radius, const Spot& source);
    void clear_lists();
    void rewind_to(std::size_t step);
    /// The shortest known ways to the left and the right end of a list's portal.
    std::pair<double&, double&> best_of(Index list);
    bool is_passable(Index side) const { return mesh_->clearance(side) >= radius_.of_gaps; }
    bool has_goal_in(Index first_rank, Index count) const;
    bool is_goal_neck(Index side) const;
    bool is_worth_leaving_by(Index side) const;
    Leg within_source_piece(const Spot& spot);
    Leg best_known(const Spot& spot);
    void expand_next();
    std::array<End, 2> cross_neck(Funnel& funnel, Index entry);
    Index step_beyond(Funnel& funnel, Index side, std::array<End, 2>& ends);
    Index enter(Funnel& funnel, Index entry, const std::array<End, 2>& ends);
    void leave(Funnel funnel, Index side);
    bool admit(const Funnel& funnel, Index list, const End& left, const End& right);
    void offer(const Funnel& funnel, Index side, const End& left, const End& right);
    double bound_to_goal(const Funnel& funnel, Index side, const End& left, const End& right) const;

    const Mesh* mesh_ = nullptr;
    Radius radius_;
    Spot source_, goal_;
    bool has_goal_ = false;
    std::array<Index, 2> goal_ranks_{};
    Leg best_;
    std::size_t lasting_turns_ = 0;

    Funnels funnels_;
    std::vector<Front> fronts_;
    std::vector<Index> heads_;
    std::vector<double> to_corner_;  ///< The shortest known way to each shrunken corner.
    std::vector<Pending> pending_;
    std::vector<Step> steps_;  ///< Kept only if a door may move.
    Index mesh_version_ = 0;
};

}  // namespace splinebake::runtime::navigation
