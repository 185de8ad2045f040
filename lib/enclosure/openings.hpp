#pragma once

#include "enclosure/footprints.hpp"
#include "enclosure/gates.hpp"

namespace splinebake {

/// The end of an open line, in steps.
struct LineEnd {
    Vec2 position;
    double width = 0;  ///< Of its stroke.
    std::uint32_t wall = 0;
};

std::vector<LineEnd> ends_of_lines(const Footprints& footprints);

/// Tells how the ends of lines lie in a solid region.
class LineEnds {
public:
    LineEnds(std::vector<LineEnd> ends, const Faces& faces);
    LineEnds(const LineEnds&) = delete;
    LineEnds& operator=(const LineEnds&) = delete;

    const std::vector<LineEnd>& all() const { return ends_; }
    /// The end whose cap holds a point of the outline, or null.
    const LineEnd* at(Vec2 point) const;
    /// The same for either side of a gate.
    const LineEnd* at(const Gate& gate) const;
    /// Whether an end juts into the outside: a circle round it meets the walls once, in the end's own line.
    bool is_free(const LineEnd& end) const;

private:
    const Rings& as_lines();

    std::vector<LineEnd> ends_;
    const Faces& faces_;
    Rings lines_;
    EdgeTree tree_;
};

/// Whether both sides of a gate are free ends, and not mere overshoots past a wall that they cross.
bool is_opening(const Gate& gate, const Rings& region, const LineEnds& ends);

/// Adds to a region's gates the spans of its convex hulls that join two free ends. Such an opening need be no
/// bottleneck: it may flare, or have other walls close behind it, as a pinball table's drain has its flippers.
void add_hull_openings(const Faces& faces, const LineEnds& ends, std::vector<Gate>& gates);

}  // namespace splinebake
