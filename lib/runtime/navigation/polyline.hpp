#pragma once

#include "funnel.hpp"

namespace splinebake::runtime::navigation {

/// Turns a path of lines and arcs into straight legs that a circle can follow.
class Polyline {
public:
    /// Of the path whose last turn is given. The points last until the next call.
    std::span<const Point> trace(const Space& space, const Mesh& mesh, const Funnels& funnels, Index last_turn,
                                 Point to, double radius);

private:
    void add_arc(const Turn& turn, Point in, Point out);
    void add_corner(const Turn& turn, Point in, Point out, int& splits_left);

    const Space* space_ = nullptr;
    double radius_ = 0;
    std::vector<Index> turns_;
    std::vector<Point> points_;
};

}  // namespace splinebake::runtime::navigation
