#pragma once

#include "geometry/box_tree.hpp"
#include "mesh/triangle_mesh.hpp"

namespace splinebake {

/// cos(60 degrees). A steeper face is no top.
inline constexpr double least_top_rise = 0.5;

/// A triangle that faces upwards.
struct Facet {
    std::array<Vec3, 3> corners;
    std::uint32_t owner = 0;
    std::uint32_t triangle = 0;  ///< In the mesh that it is from.

    Box box() const;
    /// Of its plane.
    double z_at(Vec2 place) const;
    /// 0 for a place under or over it.
    double distance_to(Vec2 place) const;
    /// Its corners, each with its height over the plane of another as its z.
    std::vector<Vec3> heights_over(const Facet& other) const;
    /// Leaves what lies of a convex polygon within `margin` of it, in plan.
    void clip(std::vector<Vec3>& polygon, double margin = 0) const;
};

/// Adds those of a mesh, which is moved and then raised.
void add_facets(const TriangleMesh& mesh, const Transform& transform, double rise, std::uint32_t owner,
                std::vector<Facet>& facets);

/// Leaves what lies of a convex polygon within some heights.
void keep_within(Heights heights, std::vector<Vec3>& polygon);
void keep_within(const Box& box, std::vector<Vec3>& polygon);

/// Twice its area over its perimeter, in plan.
double mean_width(std::span<const Vec3> polygon);

void add_ring(std::span<const Vec3> polygon, const Transform& transform, Grid grid, Rings& rings);

/// The union of many small rings that lie side by side, without the holes that are thinner than so many steps.
Rings united_patches(const Rings& patches, double thinnest_hole, Grid grid);

class Facets {
public:
    explicit Facets(std::vector<Facet> facets = {});

    const std::vector<Facet>& all() const { return facets_; }
    /// As the x of a box.
    const Box& heights() const { return heights_; }

    template <class Visit>
    void for_each_in(const Box& box, Visit visit) const {
        tree_.for_each_in(box, [&](std::uint32_t index) {
            visit(facets_[index]);
            return true;
        });
    }

    /// The highest over a place, or else the nearest within `reach` of it. Null if there is none.
    const Facet* top_at(Vec2 place, double reach) const;

private:
    std::vector<Facet> facets_;
    BoxTree tree_;
    Box heights_;
};

}  // namespace splinebake
