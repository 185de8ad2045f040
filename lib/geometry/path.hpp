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

    friend bool operator==(const Knot&, const Knot&) = default;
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

    friend bool operator==(const Subpath&, const Subpath&) = default;
};

using Path = std::vector<Subpath>;

enum class FillRule { nonzero, evenodd };
enum class Join { miter, round, bevel };
enum class Cap { butt, round, square };

Path transformed(Path path, const Transform& transform);

/// Closes each open subpath by a straight edge, as a fill does.
Path closed_by_chords(Path path);

Path rectangle(const Box& box);

std::size_t knot_count(const Path& path);
/// Within a part in a thousand.
double path_length(const Path& path);
/// The least and the most of its knots' widths, as `low.x` and `high.x`.
Box width_range(const Path& path);
bool has_profile(const Path& path);

/// Calls visit(from, to) for straight pieces along the subpath, for decisions that need no exact outline.
template <class Visit>
void for_each_chord(const Subpath& subpath, Visit visit) {
    for (std::size_t index = 0; index < subpath.span_count(); ++index) {
        const Cubic span = subpath.span(index);
        const int count = subpath.is_curved(index) ? 16 : 1;
        Vec2 from = span.p0;
        for (int chord = 1; chord <= count; ++chord) {
            const Vec2 to = chord == count ? span.p3 : span.at(static_cast<double>(chord) / count);
            visit(from, to);
            from = to;
        }
    }
}

/// Whether a point lies in the fill of a path, by its chords.
bool is_in_fill(const Path& path, FillRule rule, Vec2 point);

/// Whether z changes along any of the subpaths.
bool has_slope(const Path& path);
bool has_tilt(const Path& path);
/// The lowest z as `low.x`, and the highest as `high.x`.
Box z_range(const Path& path);
/// Moves it along z.
void raise(Path& path, double z);
/// The tight box round the curves once they are transformed.
Box bounds(const Path& path, const Transform& transform = {});

}  // namespace splinebake
