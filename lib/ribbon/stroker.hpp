#pragma once

#include "ribbon/sampling.hpp"

namespace splinebake {

/// Lengths are in the polyline's own space.
struct Pen {
    double half_width = 0;
    Join join = Join::miter;
    Cap cap = Cap::butt;
    double miter_limit = 4;
    double tolerance = 0;  ///< How far round joins and caps may bulge past the true circle; they never cut into it.
};

/// A cross-section of a stroke, in metres.
struct Rib {
    Vec2 left, right, centre;
    float distance = 0;
    float z = 0;
};

/// The cells between neighbouring ribs together cover a stroke. In a tight bend they overlap, and ribs cross.
struct Strip {
    std::vector<Rib> ribs;
    bool closed = false;
    float length = 0;

    std::size_t cell_count() const { return closed ? ribs.size() : ribs.size() - 1; }
    std::size_t rib_after(std::size_t cell) const { return cell + 1 == ribs.size() ? 0 : cell + 1; }
};

/// Shapes the stroke as SVG does, then maps it to metres. A dot with butt caps gives a strip of one rib.
Strip stroke(const Polyline& polyline, const Pen& pen, const Transform& to_metres);

}  // namespace splinebake
