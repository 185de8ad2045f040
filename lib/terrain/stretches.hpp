#pragma once

#include "level/looks.hpp"
#include "terrain/contour.hpp"

namespace splinebake {

inline constexpr int no_skin_edge = -1;

/// Edges of a contour, in a row, that take the same strip.
struct SkinStretch {
    std::size_t first = 0, count = 0;
    int edge = no_skin_edge;  ///< Among the skin's.
};

/// Which of a skin's edges takes which direction.
class Facings {
public:
    /// `upright` leads from the contours' space to the directions of the level.
    Facings(const TerrainSkin& skin, const Transform& upright);

    /// Divides a whole contour. What is too short to show a strip of `width` goes to its neighbours.
    std::vector<SkinStretch> stretches_of(const Contour& contour, double width) const;

private:
    struct Range {
        Vec2 middle;
        double least_alignment = -1;
    };

    Vec2 outwards(Vec2 direction) const;
    int edge_for(Vec2 normal) const;
    double clearance_of(Vec2 normal) const;

    Transform upright_;
    bool is_rigid_;
    std::vector<Range> ranges_;
    std::vector<Vec2> limits_;
};

}  // namespace splinebake
