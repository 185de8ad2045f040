#pragma once

#include <vector>

#include "geometry/path.hpp"

namespace splinebake {

/// The weld distance as a share of the tolerance: about what a drawing program's rounding leaves between equal points.
inline constexpr double weld_share = 1.0 / 32;

struct Sample {
    Vec2 position;
    Vec2 arriving, leaving;   ///< Unit directions: the curve's own by tolerance, the chords' by resolution.
    double distance = 0;      ///< Along the line from its start.
    float width = 1;          ///< Multiplies the pen's width.
    float leaving_width = 1;  ///< Differs from `width` only where a repeated point changes the width.
    float z = 0;
    bool is_corner = false;  ///< The designer's corner, which takes the line's join.
};

/// A single sample is a dot. A closed polyline does not repeat its first sample.
struct Polyline {
    std::vector<Sample> samples;
    bool closed = false;
    double length = 0;
};

/// Lengths are in the path's own space.
struct Sampling {
    int resolution = 0;    ///< Segments a curved span, or 0 to follow `tolerance`.
    double tolerance = 0;  ///< How far the edges, `half_width` to each side, may stray from the true ones.
    double half_width = 0;
    double weld = 0;  ///< Points and handles closer than this are the same; their direction is only noise.
};

/// Needs at least one knot.
Polyline sample(const Subpath& subpath, const Sampling& sampling);
std::vector<Polyline> sample(const Path& path, const Sampling& sampling);

/// Roughly how many samples and round-join points a subpath needs, without making them.
double estimate_samples(const Subpath& subpath, const Sampling& sampling);

}  // namespace splinebake
