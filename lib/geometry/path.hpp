#pragma once

#include <cstddef>
#include <vector>

#include "geometry/cubic.hpp"
#include "geometry/transform.hpp"

namespace splinebake {

/// A control point. Handles are relative to the position; a span is straight when both of its handles are zero.
struct Knot {
    Vec2 position;
    Vec2 arriving;
    Vec2 leaving;
};

/// What a knot can have besides its place in the plane.
struct KnotProfile {
    double width = 1;  ///< Multiplies the line's widths.
    double z = 0;
    double arriving_z = 0;
    double leaving_z = 0;
    double tilt = 0;  ///< Degrees of bank; positive raises the left edge.

    friend bool operator==(const KnotProfile&, const KnotProfile&) = default;
};

/// A chain of spans. A closed one has a last span back to its first knot, which is not repeated.
/// One whose knots coincide and have no handles is a dot: it shows its caps alone.
struct Subpath {
    std::vector<Knot> knots;
    std::vector<KnotProfile> profile;  ///< Empty, or one for each knot.
    bool closed = false;

    std::size_t span_count() const { return closed || knots.empty() ? knots.size() : knots.size() - 1; }
    std::size_t knot_after(std::size_t span) const { return span + 1 == knots.size() ? 0 : span + 1; }
    bool is_curved(std::size_t span) const {
        return knots[span].leaving != Vec2{} || knots[knot_after(span)].arriving != Vec2{};
    }
    Cubic span(std::size_t index) const {
        const Knot& from = knots[index];
        const Knot& to = knots[knot_after(index)];
        return {from.position, from.position + from.leaving, to.position + to.arriving, to.position};
    }
};

using Path = std::vector<Subpath>;

enum class FillRule { nonzero, evenodd };
enum class Join { miter, round, bevel };
enum class Cap { butt, round, square };

Path transformed(Path path, const Transform& transform);

/// Closes each open subpath by a straight edge, as a fill does.
Path closed_by_chords(Path path);

/// Whether z changes along any of the subpaths.
bool has_slope(const Path& path);
bool has_tilt(const Path& path);
/// The lowest z as `low.x`, and the highest as `high.x`.
Box z_range(const Path& path);
/// The tight box round the curves once they are transformed.
Box bounds(const Path& path, const Transform& transform = {});

}  // namespace splinebake
