#pragma once

#include <vector>
#include "polygon/triangulate.hpp"

namespace splinebake {

/// A section made ready to sweep.
struct SweptSection {
    std::vector<Vec2> points;  ///< Anticlockwise, as [left, up]. With no cap, they are a flat ribbon.
    std::vector<Triangle> cap;
    std::vector<std::vector<std::uint32_t>> convex_parts;
    bool is_round = false;
    bool is_slab = false;  ///< Its first edge is its top, which is mapped as a ribbon is, and its height never scales.
    double least_width = 0;  ///< The scale below which it could round away to nothing.

    /// For each point, the corner that it is, or else the nearer end of the edge that it divides. Empty if all are
    /// corners.
    std::vector<std::uint32_t> corners;

    bool is_ribbon() const { return cap.empty(); }
    std::uint32_t corner_of(std::size_t point) const {
        return corners.empty() ? static_cast<std::uint32_t>(point) : corners[point];
    }
    /// The most that any edge spans, to the left and up.
    Vec2 longest_edge() const;
    Box box() const;
    double reach() const;
};

// `thinnest` is the least thickness that survives rounding. What is thinner is thickened.

/// Flat if `bottom` is not below `top`.
SweptSection slab_section(double width, double bottom, double top, double thinnest);
/// The same slab, with its four long edges rounded in so many bands each.
SweptSection rounded_slab(const SweptSection& slab, double radius, int bands, double thinnest);
SweptSection round_section(double diameter, double tolerance, double thinnest, std::size_t most_convex_vertices);
/// Needs a simple polygon.
SweptSection polygon_section(std::vector<Vec2> points, double thinnest, std::size_t most_convex_vertices);

/// The same section, with its edges and convex parts divided where x + lean * y is `left`.
SweptSection divided_at(const SweptSection& section, double left, double lean);

/// The same section, with its edges divided so that none is longer than `longest`.
SweptSection with_short_edges(const SweptSection& section, double longest);

}  // namespace splinebake
