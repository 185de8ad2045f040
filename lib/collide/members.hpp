#pragma once

#include "enclosure/footprints.hpp"
#include "level/terms.hpp"

namespace splinebake {

/// Metres. Two lines that follow one curve are flattened apart, and each pokes through the other by less than this.
inline constexpr double same_surface = 2 * default_tolerance;

/// The members of a union, each with its own outline. Places are in steps.
class Members {
public:
    /// Throws TooComplex.
    explicit Members(Footprints footprints);

    const Footprints& footprints() const { return footprints_; }

    /// The last member whose outline runs through a place on the union's, or else the nearest.
    std::uint32_t at_edge(Vec2 steps) const;
    /// The same for a whole edge, which also goes to a later member that runs just beneath all of it.
    std::uint32_t along_edge(Vec2 from, Vec2 to) const;
    /// The same for the edge that leaves each point of the union's outline.
    std::vector<std::uint32_t> along_edges(const Rings& outline) const;
    /// The ends of the edges that come near another member.
    std::vector<GridPoint> meeting_points() const;
    /// The members whose outlines may come into a box.
    std::set<std::uint32_t> near(const GridBox& box) const;
    /// The shares of an edge, in rising order, at which a member has a corner within `reach` of it.
    std::vector<double> corners_along(Vec2 from, Vec2 to, double reach) const;

private:
    Footprints footprints_;
    EdgeTree tree_;
    std::vector<std::uint32_t> owners_;  ///< For each point.
    /// Whether another member comes near the edge that leaves a point, or the one that arrives.
    std::vector<std::atomic<bool>> is_shared_;
};

/// Adds a bar along each edge of some rings, which reaches `margin` steps past it all round.
void add_borders(const Rings& rings, double margin, Rings& borders);

}  // namespace splinebake
