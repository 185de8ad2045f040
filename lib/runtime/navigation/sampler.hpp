#pragma once

#include "mesh.hpp"

namespace splinebake::runtime::navigation {

/// SplitMix64.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : state_(scrambled(seed)) {}

    /// From 0 up to 1.
    double share() { return static_cast<double>(scrambled(state_ += 0x9e3779b97f4a7c15) >> 11) * 0x1p-53; }

private:
    std::uint64_t state_;
};

/// Picks among the places where a circle fits, where those are too small a part of the level to hit by chance.
/// It throws at ever tighter covers of them. Whichever cover gives the first hit, that is uniform.
class Sampler {
public:
    /// Only places within the box count. The covers are kept for as long as the radius and the doors stay the same.
    std::optional<Point> pick(const Space& space, const Mesh& mesh, const Bounds& box, double radius, Dice& dice);

private:
    /// A convex polygon in free space.
    struct Cell {
        std::size_t begin, end;  ///< Of its points.
        double area_so_far;      ///< In its cover, with its own.
    };

    void add_first_cover(const Mesh& mesh, const Bounds& box);
    void add_tighter_cover(const Space& space);
    void cut_away(const Edge& wall, Point misfit);
    void clip(Point origin, Point outwards, double limit, bool keeps_rest);
    void add_cell(const std::vector<Point>& polygon);
    Point point_in(std::size_t cover, Dice& dice) const;

    Index version_ = 0;
    double radius_ = -1;
    double reach_ = 0;                       ///< A little less, so that a pipe of just the circle's width has an area.
    std::vector<std::size_t> cover_starts_;  ///< And the end of the last.
    std::vector<Cell> cells_;
    std::vector<Point> points_, polygon_, within_, beyond_;
};

}  // namespace splinebake::runtime::navigation
