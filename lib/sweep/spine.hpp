#pragma once

#include <vector>
#include "geometry/path.hpp"
#include "geometry/vec3.hpp"

namespace splinebake {

inline constexpr std::size_t max_stations = 5'000'000;
inline constexpr std::size_t max_swept_vertices = 32'000'000;

/// sin(60 degrees), and a little more for a slope of just that.
inline constexpr double steep_rise = 0.8660254037844386 + 1e-9;

class Guide;

/// A place on a line in space, with the frame that a section is set in. The three axes are of unit length.
struct Station {
    Vec3 position;
    Vec3 tangent{1, 0, 0}, left{0, 1, 0}, up{0, 0, 1};
    double distance = 0;  ///< Along the true curve.
    double width = 1;     ///< Scales the section.
    float bend = 0;       ///< Radians a metre by which the tangent turns to the left.
    float twist = 0;      ///< Radians a metre by which left turns upwards.
    float flare = 0;      ///< The change of `width` in a metre.
};

/// A line in space, sampled so finely that straight steps between its stations stand for it.
/// A knot has two stations, one arriving and one leaving. A closed spine ends with a copy of its first station.
struct Spine {
    std::vector<Station> stations;  ///< None for a line with no length.
    bool closed = false;

    double length() const { return stations.empty() ? 0 : stations.back().distance; }
    /// At a knot, it is the station that leaves, or else the one that arrives.
    Station at(double distance, bool leaves = true) const;
    /// An open part of it. On a closed spine, `to` may be up to a lap past the end.
    Spine between(double from, double to) const;
};

/// The spine of a wall keeps `up` upright, and leans `left` by the tilt. That of anything else is square to the line.
enum class Stance { square, upright };

struct SpineSampling {
    int resolution = 0;    ///< Steps a curved span, or 0 to follow `tolerance`.
    double tolerance = 0;  ///< How far the swept surface may stray from the true one.
    Box section{{}, {}};   ///< Round the section at width 1, in [left, up].
    bool width_scales_up = true;
    Stance stance = Stance::square;
    std::size_t most_stations = max_stations;  ///< Past it, TooComplex is thrown.
    Vec2 longest_edge;  ///< Of the section, in [left, up]. Its faces fold the most where the line twists.
};

Spine sample_spine(const Subpath& subpath, const SpineSampling& sampling);

/// Of an open stretch, in a time that goes by its own length. On a closed line, `to` may be up to a lap past the end.
Spine sample_spine(const Guide& guide, double from, double to, const SpineSampling& sampling);

}  // namespace splinebake
