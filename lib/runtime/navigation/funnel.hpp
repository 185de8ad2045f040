#pragma once

#include "mesh.hpp"
#include "tangent.hpp"

// A funnel holds the shortest paths from a source to every point of a portal, by one way round the obstacles (Lee and
// Preparata, "Euclidean shortest paths in the presence of rectilinear barriers", 1984). It gives a path to any point
// beyond the portal whatever rounding does, so a search never loses its way in a crack.
namespace splinebake::runtime::navigation {

inline constexpr int left_hand = 1, right_hand = -1;

/// Where a path meets the circle round a vertex, and starts to turn. All funnels of a search share one tree of them.
struct Turn {
    Point centre;
    Point direction;  ///< In which the path arrives.
    double distance;  ///< From the source to there.
    Index parent, vertex;
    double hand;  ///< On which the vertex is passed; 0 for the source.
};

/// Two chains of turns, from the apex to each tip.
struct Funnel {
    Index apex = 0, left = 0, right = 0;

    Index& tip(int hand) { return hand == left_hand ? left : right; }
    Index tip(int hand) const { return hand == left_hand ? left : right; }
};

/// The last straight part of a path.
struct Leg {
    Index from = none;  ///< A turn.
    Point direction{};
    double distance = EdgeIndex::endless;  ///< Of the whole path.
};

/// An end of a portal, and how a funnel gets there.
struct End {
    Point point;
    Leg leg;
};

/// The vertices along one hand of a step, which make a convex chain, and the end of the portal after it.
struct Bank {
    const HullPoint* points;
    int step = 1;
    int first = 0;  ///< A vertex before this one may be behind a path that comes through the portal.
    int last = 0;
    int shoulder = -1;  ///< The vertex that may hide an end which is not on the chain's outline.
    Point end{};
    Point normal{};  ///< From the last vertex to the end, if the end is on its circle.

    const HullPoint& at(int i) const { return points[i * step]; }
    /// Holds the edge that leads to a vertex, whose direction is to be multiplied by the step.
    const HullPoint& edge_to(int i) const { return points[i * step + (step < 0 ? 1 : 0)]; }
};

class Funnels {
public:
    /// Forgets all turns but the source, which is turn 0.
    void restart(const Mesh& mesh, Point source, double radius);
    const Turn& operator[](Index turn) const { return turns_[turn]; }
    std::size_t size() const { return turns_.size(); }
    void forget_from(std::size_t turn) { turns_.resize(turn); }

    /// The way to a point ahead of the funnel's portal, with nothing between them.
    Leg reach(const Funnel& funnel, Point point) const;
    /// The way to a point in the neck beyond a side.
    Leg reach_in_neck(Funnel funnel, Point point, Index side);
    /// Moves a funnel from the portal that leaves by `side` to the next, and gives that portal's left and right end.
    std::array<End, 2> advance(Funnel& funnel, Index side, const Bank& left, const Bank& right);
    /// The part of a funnel whose end on that hand is reached from `turn`.
    Funnel narrowed(Funnel funnel, int hand, Index turn) const {
        if (turns_[turn].hand != hand) funnel.apex = turn;
        funnel.tip(hand) = turn;
        return funnel;
    }

private:
    /// How a path gets to the end of a bank.
    struct Approach {
        Leg leg;        ///< To the end, or else to the first vertex that it turns at.
        int first = 0;  ///< The vertices that it turns at.
        int last = -1;

        bool turns() const { return first <= last; }
    };

    bool is_round(const Turn& turn, Point point) const;
    Index last_turn(const Funnel& funnel, Point point, int hand) const;
    Leg leg_to(Index turn, Point centre, int hand = 0) const;
    bool cuts_shoulder(const Leg& leg, const Bank& bank, int hand) const;
    Leg leg_round(Index turn, Point normal) const;
    Point heading(Index turn, Point centre, int hand) const;
    bool is_hidden(const Turn& from, const Bank& bank, int edge, int hand) const;
    Index better_turn(const Funnel& funnel, Index from, Point centre, int hand) const;
    Approach approach(const Funnel& funnel, const Bank& bank, int hand) const;
    End take(Funnel& funnel, const Approach& approach, const Bank& bank, int hand);

    const Mesh* mesh_ = nullptr;
    double radius_ = 0;
    std::vector<Turn> turns_;
};

}  // namespace splinebake::runtime::navigation
