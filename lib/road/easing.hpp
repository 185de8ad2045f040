#pragma once

#include "geometry/box_tree.hpp"
#include "mesh/triangle_mesh.hpp"

namespace splinebake::road {

/// Where a road runs into the edge of another. Each z is how far it must rise there.
struct Seam {
    std::vector<std::array<Vec3, 2>> pieces;
    double reach = 0;  ///< It rises by nothing at this distance.
};

/// How far a road and all that is on it are raised, at each place of the level's plan.
class Easing {
public:
    Easing() = default;
    explicit Easing(std::vector<Seam> seams);

    /// False if it is 0 everywhere.
    bool moves() const { return moves_; }
    bool reaches(const Box& box) const;
    double at(Vec2 place) const;

    /// Raises a mesh, and divides it as far as that needs. New points lie on the grid in plan.
    void apply(TriangleMesh& mesh, const Transform& to_level, Grid grid, double tolerance) const;

private:
    std::vector<Seam> seams_;
    std::vector<bool> has_rise_;
    BoxTree tree_{{}};
    bool moves_ = false;
};

}  // namespace splinebake::road
