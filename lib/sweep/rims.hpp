#pragma once

#include <algorithm>

#include "sweep/welding.hpp"

namespace splinebake {

/// The sides at which the tops of a patchwork end, and the removal of slivers there. Lengths are in steps of its grid.
class Rims {
public:
    /// Steps. Points of a rim that are nearer than this are one.
    static constexpr double least_edge = 6;
    /// Metres that walls are sunk by, and within which they get there from the end of a seam.
    static constexpr double sunk_by = 0.03;
    /// Metres.
    static constexpr double least_top_edge = 0.003;
    static constexpr int most_tries = 5;

    Rims(Patchwork& patchwork, const std::function<WeldRule(std::uint32_t)>& rule_of)
        : work_(patchwork), rule_of_(rule_of) {}

    /// Must follow each change to the patchwork. False if it has no rim, or is not closed.
    bool find();
    /// A cut leaves slivers that may face any way, and so make rims where there are none. False if no rim is left.
    bool tidy(double shortest);
    /// Collapses edges between points of the tops, such as a cut leaves, but no two at one point. False if it changes
    /// nothing.
    bool drop_short_edges(double shortest);
    /// Collapses the short ones of some edges, and then of those that this leaves with more than two faces. Returns the
    /// ends of such edges as remain. If there are none, `twins` are those of the new mesh.
    std::vector<std::uint32_t> collapse_in_turn(std::vector<std::uint32_t> ends, std::vector<Corner>& twins,
                                                Patchwork& patchwork) const;

    Patchwork& patchwork() { return work_; }
    const std::vector<Corner>& sides() const { return sides_; }
    const std::vector<Corner>& twins() const { return twins_; }
    double total_length() const;

    Corner twin_of(Corner side) const { return twins_[side]; }
    bool is_top(Corner corner) const { return are_tops_[corner / 3]; }
    std::uint32_t point_at(Corner corner) const { return work_.mesh.triangles[corner / 3][corner % 3]; }
    Vec3 place_at(Corner corner) const { return as_vec3(work_.mesh.points[point_at(corner)]); }
    Vec3 way_of(Corner side) const { return place_at(next_corner(side)) - place_at(side); }
    WeldRule rule_at(Corner corner) const { return rule_of_(work_.owners[corner / 3]); }
    double slack_at(Corner corner) const { return rule_at(corner).slack / work_.grid.step() + 8; }
    /// A side in plan, with its slack all round.
    Box box_of(Corner side) const;
    /// How far a wall of this owner goes down.
    double sinking_of(std::uint32_t owner) const {
        return std::min(sunk_by, rule_of_(owner).depth / 3) / work_.grid.step();
    }

private:
    bool find_by_twins(bool is_closed);
    /// Where rims have met within their slack, a sliver may be left with no width. `ends` has two for each edge.
    void collapse_short_edges(const std::vector<std::uint32_t>& ends, Patchwork& joined) const;
    /// Gives each fan of faces a point of its own, where a collapse has left two at one. One that has no top is sunk.
    void part_fans(const std::vector<Corner>& twins, Patchwork& joined) const;

    Patchwork& work_;
    const std::function<WeldRule(std::uint32_t)>& rule_of_;
    std::vector<Corner> twins_, sides_;
    std::vector<bool> are_tops_;  ///< For each triangle.
};

}  // namespace splinebake
