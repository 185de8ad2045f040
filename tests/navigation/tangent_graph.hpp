#pragma once

#include "splinebake/world.hpp"

namespace splinebake::test {

/// Shortest paths by brute force, to judge the navigator by: every tangent between two corners' circles that a sweep
/// finds clear, and every arc between them that no wall is near.
class TangentGraph {
public:
    /// The loops bound the free space.
    TangentGraph(runtime::World world, const std::vector<runtime::Loop>& loops, double radius);

    /// Infinite if there is no way. The circle must fit at both ends.
    double distance(runtime::Point from, runtime::Point to) const;

private:
    struct Circle {
        runtime::Point centre;
        double hand = 0;              ///< 1 if paths pass it on their left, -1 on their right, 0 for an end.
        double middle = 0, span = 0;  ///< Of the angles in which the corner faces.
        std::vector<double> blocked;  ///< Angles from the middle in which a wall is within two radii.
    };
    struct Line {
        std::size_t from, to;
        double from_angle, to_angle, length;
    };

    void add_lines(const std::vector<Circle>& circles, std::size_t from, std::vector<Line>& lines) const;

    runtime::World world_;
    double radius_;
    std::vector<Circle> circles_;
    std::vector<Line> lines_;
};

}  // namespace splinebake::test
