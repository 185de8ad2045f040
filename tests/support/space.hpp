#pragma once

#include "support/baking.hpp"

namespace splinebake::test {

// Looks at a level that lies flat, in the level's own axes.

struct FlatBake {
    Glb glb;
    std::vector<Diagnostic> diagnostics;
    double play_area = 0;

    /// All codes, with spaces between them.
    std::string codes() const;
};

/// Bakes SVG or JSON text as with --plane xz, and turns its faces and origins back.
FlatBake bake_flat(const std::string& text, const BakeOptions& options = {});

inline Vec3 vec3_of(const Point3& point) { return {point[0], point[1], point[2]}; }

/// The distances at which a ray crosses faces, nearest first.
std::vector<double> crossings(const std::vector<Face>& faces, Vec3 start, Vec3 unit);
/// The z of each face above or below a place, highest first.
std::vector<double> heights_at(const std::vector<Face>& faces, Vec2 place);

/// What keeps the faces, welded by position, from being closed, 2-manifold and outward-facing; empty if nothing does.
std::string solid_fault(const std::vector<Face>& faces);

}  // namespace splinebake::test
