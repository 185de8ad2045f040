#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "support/geos.hpp"

// Reads a baked file as a consumer would, sharing no code with the writer.
namespace splinebake::test {

using Point3 = std::array<double, 3>;

struct Face {
    std::array<Point3, 3> corners;  ///< In world space.
    std::array<Point3, 3> normals;  ///< As stored.
    std::array<Vec2, 3> uvs;
    int material = -1;

    /// As long as the face's area.
    Point3 area_vector() const;
};

struct GlbNode {
    std::string name, kind, parent;
    std::string extras;  ///< As JSON text.
    int mesh = -1;
    Point3 origin{};
    std::vector<Face> faces;
};

struct Glb {
    explicit Glb(const std::string& bytes);

    std::vector<GlbNode> of_kind(const std::string& kind) const;
    std::vector<Face> faces(const std::string& kind) const;
    /// Throws if there is no such node.
    const GlbNode& node(const std::string& name) const;

    std::string json;
    std::vector<GlbNode> nodes;
};

/// Area that faces +Z, with overlaps counted twice.
double front_area(const std::vector<Face>& faces);
double volume(const std::vector<Face>& faces);
/// The union of the faces that point to +Z.
Geos footprint(const std::vector<Face>& faces);
/// The lowest and the highest corner.
std::array<Point3, 2> extent(const std::vector<Face>& faces);

/// What keeps the faces, welded by position, from being a closed, outward-facing prism with no overlap or inner
/// wall; empty if nothing does.
std::string collider_fault(const std::vector<Face>& faces);

}  // namespace splinebake::test
