#pragma once

#include "geometry/box_tree.hpp"
#include "mesh/triangle_mesh.hpp"

namespace splinebake {

/// Spans an uneven fill with the triangles that it has as it is drawn, however `distortion` has stretched it. Where two
/// are as good, it takes the higher, so that a turned or mirrored copy has the same ridges.
void span_as_drawn(Surface& fill, const Transform& distortion);

/// The heights of a filled shape that slopes, before anything cuts it. They go on beyond its edge, under its stroke.
/// Whatever is made of the shape is made level, and then laid on this.
class Ground {
public:
    /// `fill` has the heights of the shape's edge. If they do not lie in one plane, the ground goes on level for
    /// `margin` metres. Throws TooComplex.
    Ground(const Surface& fill, double margin, double tolerance);

    bool is_plane() const { return !tree_; }
    /// Of a plane.
    std::vector<float> heights_of(const Sheet& sheet) const;
    /// Of any other ground: all of it, and more than any stroke covers.
    const Surface& surface() const { return surface_; }

    /// Raises each point by the height there, and divides the triangles where the ground bends.
    TriangleMesh under(const TriangleMesh& level) const;

private:
    double plane_at(Vec2 place) const { return base_.z + dot(place - base_.xy(), slope_); }
    void surround(const Surface& fill, double margin);
    void add_raised(const TriangleMesh& level, const Triangle& triangle, std::size_t facet, TriangleMesh& into) const;

    Vec3 base_;
    Vec2 slope_;
    Surface surface_;
    std::vector<Vec2> slopes_;  ///< For each of its points.
    std::vector<Triangle> facets_;
    std::optional<BoxTree> tree_;
};

}  // namespace splinebake
