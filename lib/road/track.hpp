#pragma once

#include "geometry/box_tree.hpp"
#include "shape/sweeping.hpp"

namespace splinebake::road {

/// Metres along a track. On a closed one, `to` may be up to a lap past its end.
struct Range {
    double from = 0, to = HUGE_VAL;

    Range grown(double margin) const { return {from - margin, to + margin}; }
};

/// Where a place is, as seen from a track.
struct Bearing {
    double along = 0;
    double side = 0;       ///< How far to the left of the middle.
    double past_edge = 0;  ///< Negative between the edges.
    double past_end = 0;   ///< Of an open track, or else 0.
    double z = 0;          ///< Of the surface there, or of its plane.
    Vec3 heading, normal;

    /// Positive off the track.
    double clearance() const { return past_end > 0 ? std::max(past_edge, past_end) : past_edge; }
};

/// One subpath of a stroked line in the level's space, roughly.
class Track {
public:
    /// `source` must have a length.
    Track(Crosscuts source, const Transform& to_level, double rise, std::uint32_t part, std::size_t subpath);

    std::uint32_t part;
    std::size_t subpath;
    bool closed;
    double length = 0;
    double half_width = 0;       ///< At its widest.
    std::vector<Crosscut> cuts;  ///< Each two in a row bound a segment.
    /// How far its start and its end count as going on, to the middle of a road that they end on.
    std::array<double, 2> overruns{};

    Crosscut at(double along) const;
    /// Round a segment's middle line, and as much again as its half width.
    Box box_of(std::size_t segment) const;
    /// Whether two stretches have a place in common.
    bool overlap(Range one, Range other) const;
    /// So many places of a range, with its ends, that they are at most `step` apart.
    std::vector<double> places_in(Range range, double step) const;

    /// One for each stretch that passes within `reach` of a place, or of its edge.
    std::vector<Bearing> bearings(Vec2 place, double reach) const;
    std::optional<Bearing> nearest(Vec2 place, double reach, Range within) const;
    /// Where along it something rides, that is at a place and heads some way.
    double ridden_at(Vec3 place, Vec2 heading, double reach) const;

private:
    double share_on(std::size_t segment, Vec2 place) const;

    BoxTree tree_{{}};
};

/// Those of a part that is stroked. None for any other.
std::vector<Track> tracks_of(const Plan& plan, const Layout& layout, std::uint32_t part);

}  // namespace splinebake::road
